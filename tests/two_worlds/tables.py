"""Rolls on tables whose names, comments and links differ between the worlds."""

from tests.support.journal import roll_buttons, write


def _roll(w, person, note):
    sent = roll_buttons(person.html(f"journal/{note.pk}/"))[0]
    assert w.do("roll_table", by=person, **sent)


def secret_table_is_rolled_in_the_open(w):
    (hidden,) = w.add("add_npc", name=w.true_name)
    hoard = write(w.dee, w.secret, "1. 2d6 coins\n2. a ring", "directors")
    row = f"[[{hidden.character.name}]] drops [[{hoard.title}]] %%{w.secret}%%"
    _roll(w, w.dee, write(w.dee, w.secret, f"# {w.secret}\n1. {row}\n2. {row}", "directors"))


def player_rolls_a_link_to_what_may_be_a_secret_table(w):
    lair = f"Lair {w.steps}"
    if w.side:
        write(w.dee, lair, "1. a drake\n2. a wyrm", "directors")
    _roll(w, w.ana, write(w.ana, f"Finds {w.steps}", f"1. [[{lair}]]\n2. [[{lair}]]", "shared"))


def table_is_laid_out(w):
    w.do("add_desk_table", scene=w.scene, name=w.secret, text=f"{w.secret}\n{w.secret}")


OPEN = [secret_table_is_rolled_in_the_open, player_rolls_a_link_to_what_may_be_a_secret_table]
SECRET = [table_is_laid_out]
