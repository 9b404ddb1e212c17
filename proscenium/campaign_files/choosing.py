"""The campaign that a command line names."""

from django.core.management import CommandError

from campaigns.models import Campaign, Seat
from proscenium.backups import folder


def first_director(table_id: str) -> Seat:
    campaigns = Campaign.objects.order_by("pk")
    if chosen := next((each for each in campaigns if str(each.pk) == table_id), None):
        return chosen.seats.filter(is_director=True, removed=False).earliest("pk")
    listing = "".join(f"\n  {each.pk}  {each.name}" for each in campaigns)
    known = f"This site has:{listing}" if listing else f"{folder.path()} has none."
    raise CommandError(f"There is no campaign {table_id}. {known}")
