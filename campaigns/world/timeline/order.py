"""The order of a table's dates. Positions leave gaps, so placing one changes no other."""

from django.db.models import Q, QuerySet

from campaigns.engine.runner.play import Play
from campaigns.models import WorldDate

GAP = 2**32


def dates_of(table_id: int) -> QuerySet[WorldDate]:
    """Earliest first. They are not in the state, where every roll would pay for them."""
    return WorldDate.objects.filter(campaign=table_id)


def earlier_than(date: WorldDate) -> Q:
    """Undo can leave two with one position."""
    return Q(position__lt=date.position) | Q(position=date.position, pk__lt=date.pk)


def free_position(play: Play, beside: WorldDate | None, *, before: bool) -> int:
    """Beside no date, it is before or after them all."""
    dates = dates_of(play.campaign.pk)
    if beside:
        earlier = earlier_than(beside)
        dates = dates.filter(earlier) if before else dates.exclude(earlier | Q(pk=beside.pk))
    outwards = -GAP if before else GAP
    if beside is None:
        end = dates.first() if before else dates.last()
        return end.position + outwards if end else 0
    neighbour = dates.last() if before else dates.first()
    if neighbour is None:
        return beside.position + outwards
    if abs(neighbour.position - beside.position) > 1:
        return (neighbour.position + beside.position) // 2
    for at, date in enumerate(dates_of(play.campaign.pk)):
        play.update(beside if date == beside else date, position=at * GAP)
    return beside.position + outwards // 2
