from django.dispatch import Signal

# Sent with `table_id` after the commit of anything that a table's screens should show.
table_changed = Signal()
