"""Pages: their names, parents, pictures, owners and secret blocks."""

from campaigns.engine import pictures
from campaigns.models import Attachment, Note, Revelation
from campaigns.world.journal.revealing import block_key
from campaigns.world.journal.secrets import Body
from tests.support.journal import Editor, send, write
from tests.support.sheets import upload


def _people(w):
    shared = Note.objects.filter(campaign=w.table.id, audience="shared", topic="person")
    return shared.order_by("pk")


def _reveal(w, page, number, **to):
    w.do("reveal_secret", note=page, block=block_key(Body.of(page).secrets[number]), **to)


def person_gets_a_page(w):
    """Its first block is the same in both worlds, and may come out."""
    text = f"A ferryman. #river\n\n> [!secret]\n> He cannot swim.\n\n> [!secret]\n> {w.secret}"
    details = {"aliases": f"Oars {w.steps}", "properties": f"owes: %%{w.secret}%%"}
    write(w.dee, f"Jory {w.steps}", text, "shared", topic="person", insist="on", **details)


def secret_is_revealed(w):
    _reveal(w, w.one(_people(w)), 1, seat=w.one(["", w.ana.seat]))


def secret_is_taken_back(w):
    told = Revelation.objects.filter(note__campaign=w.table.id, text__contains="swim")
    w.do("hide_secret", revelation=w.one(told.order_by("pk")))


def player_has_a_theory(w):
    beside = f"journal/new/?beside=note:{w.one(_people(w)).pk}"
    send(w.ben, beside, text=f"He lies. {w.steps}", audience="shared")


OPEN = [person_gets_a_page, secret_is_revealed, secret_is_taken_back, player_has_a_theory]


def page_goes_inside_a_secret_one(w):
    folder = write(w.dee, w.secret, "", "directors", aliases=f"{w.secret} too", tags="river")
    for page in _people(w):
        assert Editor(w.dee, page).save(parent=folder.title, insist="on")


def page_steps_on_unseen(w):
    w.do("add_npc", name=w.true_name, hidden="on", page=w.one(_people(w), w.whim))


def known_npc_gets_a_secret_page(w):
    fields = {"title": w.secret, "topic": "person", "audience": "directors", "text": w.secret}
    send(w.dee, f"journal/new/?member={w.one(w.npcs(), w.whim).pk}", **fields)


def picture_goes_in_a_secret(w):
    name, file = f"{w.secret}.png", pictures.keep(w.table.id, pictures.redraw(upload()))
    Attachment.objects.create(campaign_id=w.table.id, name=name, key=name, picture=file)
    for page in _people(w)[:1]:
        editor = Editor(w.dee, page)
        assert editor.save(text=f"{editor.text}\n\n%%![[{name}]]%%", insist="on")


def secret_is_told_to_another(w):
    """Cy is a Player whom nobody watches."""
    _reveal(w, write(w.dee, w.secret, f"> [!secret]\n> {w.secret}", "directors"), 0, seat=w.cy.seat)
    for page in _people(w)[:1]:
        _reveal(w, page, 2, seat=w.cy.seat)


SECRET = [
    page_goes_inside_a_secret_one,
    page_steps_on_unseen,
    known_npc_gets_a_secret_page,
    picture_goes_in_a_secret,
    secret_is_told_to_another,
]
