"""Which Packs a campaign plays with, and whom an author's edit touches."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Q
from django.urls import reverse

from campaigns.engine.lines import Line
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.runner.fields import RowsField
from campaigns.engine.runner.forms import EditForm
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.registry import command
from campaigns.engine.state import TableState
from campaigns.models import CastMember, PackChoice, Seat
from characters.derived.usage import characters_with
from rules import usage
from rules.models import Entry, Pack
from rules.models.pack import Visitor
from rules.resolvers.wording import counted


def _within_reach(state: TableState, viewer: Viewer) -> Iterator[tuple[Pack, str]]:
    """The Packs that this Director may read, and any that a co-Director has used at this table."""
    seat = next(seat for seat in state.seats if seat.pk == viewer.seat_id)
    known = [choice.pack_id for choice in state.rows(PackChoice)]
    reachable = Q(pk__in=Pack.objects.readable_by(seat.user)) | Q(pk__in=known)
    for pack in Pack.objects.filter(reachable, ruleset=state.campaign.ruleset):
        yield pack, pack.name


class PacksForm(EditForm):
    heading = "This campaign's Packs"
    lede = "Their content is offered at this table. Characters keep whatever they already have."

    packs = RowsField(_within_reach, required=False, missing="That Pack is not yours to use.")

    def current(self) -> dict[str, Any]:
        return {"packs": list(self.state.campaign.packs)}


@command(PacksForm, director_only=True)
def choose_packs(play: Play, *, edits: dict[str, list[Pack]]) -> None:
    if not edits:
        return
    before, after = set(play.campaign.packs), set(edits["packs"])
    for pack in sorted(before ^ after, key=lambda pack: pack.name):
        set_pack(play, pack, enabled=pack in after)


def set_pack(play: Play, pack: Pack, *, enabled: bool) -> None:
    if choice := next((row for row in play.state.rows(PackChoice) if row.pack_id == pack.pk), None):
        play.update(choice, enabled=enabled)
    else:
        play.create(PackChoice(campaign=play.campaign, pack=pack, enabled=enabled))
    line = Line(
        play.seat.name, f"{'adds' if enabled else 'puts away'} the Pack {pack.name}", chore=True
    )
    play.log(line)


@usage.register
def _affected_characters(entry: Entry, user: Visitor) -> Iterator[usage.AffectedCharacter]:
    """Characters are named only at tables that this author directs. The rest are only counted."""
    directed = Seat.objects.filter(user=user.pk, is_director=True, removed=False)
    mine = set(directed.values_list("campaign", flat=True))
    members = CastMember.objects.filter(character__in=characters_with(entry))
    elsewhere = 0
    for member in members.select_related("campaign", "character"):
        if member.campaign_id in mine:
            yield usage.AffectedCharacter(member.campaign.name, member.character.name)
        else:
            elsewhere += 1
    if elsewhere:
        yield usage.AffectedCharacter("other Directors' campaigns", counted(elsewhere, "Character"))


@usage.register_venues
def _directed_campaigns(pack: Pack, user: Visitor) -> Iterator[usage.DirectedCampaign]:
    directed = Seat.objects.filter(user=user.pk, is_director=True, removed=False)
    directed = directed.filter(campaign__ruleset=pack.ruleset)
    for seat in directed.select_related("campaign").order_by("campaign__name"):
        campaign = seat.campaign
        url = reverse("table", args=[campaign.pk])
        yield usage.DirectedCampaign(campaign.name, url, pack in campaign.packs)
