from django.dispatch import Signal

# Sent inside the transaction in which a Director closes a game session.
wrapped_up = Signal()
