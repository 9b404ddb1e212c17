"""What one browser holds: its grants, and whom it is signed in as."""

from django.contrib.auth import login
from django.db.models import Q
from django.http import HttpRequest

from campaigns.access import GRANTS, grant_seat
from campaigns.models import Seat
from campaigns.seats.forms import LONGEST_NAME
from campaigns.seats.seating import User
from campaigns.seats.sharing import show_link


def account_of(request: HttpRequest) -> User | None:
    """The signed-in full account. A guest is not one."""
    user = request.user
    return user if user.is_authenticated and user.has_usable_password() else None


def sign_in(request: HttpRequest, user: User) -> None:
    """Django empties the session when its user changes, which would cost the browser its seats."""
    grants = request.session.get(GRANTS, {})
    login(request, user, backend="django.contrib.auth.backends.ModelBackend")
    request.session[GRANTS] = grants


def hold(request: HttpRequest, seat: Seat) -> None:
    """Give this browser the seat. It becomes the seat's user only if that is a guest."""
    if not seat.user.has_usable_password() and not account_of(request):
        sign_in(request, seat.user)
    request.session.cycle_key()
    grant_seat(request, seat)


def hold_new_link(request: HttpRequest, seat: Seat, token: str) -> None:
    """For the browser's own seat. An account holds that without a grant, which would outlive it."""
    if account_of(request) == seat.user:
        let_go(request, seat.campaign_id)
    else:
        hold(request, seat)
    show_link(request, token, "Your link for coming back")


def let_go(request: HttpRequest, table_id: int) -> None:
    grants = request.session.get(GRANTS, {})
    request.session[GRANTS] = {at: link for at, link in grants.items() if at != str(table_id)}


def held_links(request: HttpRequest) -> list[str]:
    return [link for link in request.session.get(GRANTS, {}).values() if link]


def held_seats(request: HttpRequest) -> list[Seat]:
    """What `seat_at` gives at every table, the newest campaign first."""
    links = held_links(request)
    mine = Q(link_hash__in=links)
    if account := account_of(request):
        mine |= Q(user=account)
    seats = Seat.objects.filter(mine, removed=False).select_related("campaign")
    granted_last = sorted(seats, key=lambda seat: (-seat.campaign_id, seat.link_hash in links))
    return list({seat.campaign_id: seat for seat in granted_last}.values())


def usual_name(request: HttpRequest) -> str:
    """The name to offer an account for its next seat."""
    account = account_of(request)
    if account is None:
        return ""
    latest = account.seats.order_by("pk").last()
    return str(latest.name if latest else account.get_username()[:LONGEST_NAME])
