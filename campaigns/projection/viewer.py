from dataclasses import dataclass

from campaigns.models import Card, CastMember, Seat


@dataclass(frozen=True)
class Viewer:
    seat_id: int
    is_director: bool
    # The seat of a Director who is viewing as this Player, and gets nothing private to them.
    previewer: int = 0

    @classmethod
    def of(cls, seat: Seat) -> "Viewer":
        return cls(seat.pk, seat.is_director, seat.previewer.pk if seat.previewer else 0)

    def plays(self, member: CastMember) -> bool:
        """Their own Lead, or one lent to them."""
        return self.seat_id in (member.seat_id, member.lent_to_id)

    def acts_for(self, member: CastMember) -> bool:
        return self.is_director or self.plays(member)

    def sees(self, member: CastMember) -> bool:
        return self.is_director or not member.hidden

    def sees_numbers(self, member: CastMember) -> bool:
        return self.is_director or member.is_open

    def sees_face(self, member: CastMember) -> bool:
        """A false name would be no use beside the true portrait, look or Species."""
        return self.is_director or not (member.hidden or member.alias)

    def sees_card(self, card: Card, members: list[CastMember]) -> bool:
        return self.is_director or (not card.secret and all(map(self.sees, members)))

    def name_of(self, member: CastMember) -> str:
        return member.character.name if self.is_director else member.shown_name


# Nobody in particular: sees just what every Player may. The big screen is drawn for it.
AUDIENCE = Viewer(seat_id=0, is_director=False)


def viewer_for(page: str, viewer: Viewer) -> Viewer:
    return AUDIENCE if page == "screen" else viewer
