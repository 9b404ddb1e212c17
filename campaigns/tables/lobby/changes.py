from django.db import transaction

from campaigns.engine.lines import Line
from campaigns.engine.locking import locked
from campaigns.engine.pictures import discard_all
from campaigns.engine.portable.tables import delete_all
from campaigns.engine.runner.acting import acting, check_open, still_seated
from campaigns.engine.runner.refusals import Refusal, Stale
from campaigns.engine.runner.store import announce
from campaigns.models import Seat
from campaigns.tables.seats.guests import forget_guests
from rules.text import fold


def rename_campaign(*, actor: Seat, name: str) -> None:
    with acting(actor, "rename_campaign", directing=True) as play:
        check_open(play.campaign)
        play.campaign.name = name
        play.campaign.save(update_fields=["name"])
        play.log(Line(play.seat.name, f"renames the campaign to {name}", chore=True))


def set_archived(*, actor: Seat, archived: bool) -> None:
    with acting(actor, "set_archived", directing=True) as play:
        if play.campaign.archived == archived:
            raise Stale(f"This campaign is already {'archived' if archived else 'open'}.")
        play.campaign.archived = archived
        play.campaign.save(update_fields=["archived"])
        play.log(Line(play.seat.name, f"{'archives' if archived else 'reopens'} the campaign"))


def delete_campaign(*, actor: Seat, name: str) -> None:
    """Delete it with all that it holds, and the guests who sat nowhere else."""
    with locked(actor.campaign_id) as campaign:
        still_seated(campaign, actor, directing=True)
        if fold(name) != fold(campaign.name):
            raise Refusal(f"That is not this campaign's name. Type “{campaign.name}” to delete it.")
        users = list(campaign.seats.values_list("user", flat=True))
        announce(campaign.pk)
        transaction.on_commit(lambda: discard_all(actor.campaign_id))
        delete_all(campaign.pk)
        forget_guests(users)
