"""What happens in one world alone, at a table of either ruleset."""

from campaigns.models import Clock, Event, Handout, PreparedScene
from campaigns.scenes.personas.forms import PERSONA
from characters.sheets.notes import read_note, write_note
from tests.support.journal import Editor, write
from tests.two_worlds import backdrops, faces, maps, pages, relations, tables, threads
from tests.two_worlds.moves import director_rolls_and_readies, newest_on_the_desk, note_is_saved
from tests.two_worlds.world import KINDS


def extras_hide(w):
    count = w.whim.randint(1, 2)
    w.add("add_npc", name=w.one(KINDS, w.whim), count=count, scene=w.scene, hidden="on")


def extra_joins_the_cast(w):
    w.add("add_npc", name=w.true_name)


def extra_is_removed(w):
    w.do("remove_character", member=w.one(w.extras(), w.whim))


def extra_leaves(w):
    cast = {*w.state.cast_of(w.scene)} - {w.one(w.extras(w.on_stage), w.whim)}
    w.do("edit_scene", scene=w.scene, cast=sorted(member.pk for member in cast))


def true_name_changes(w):
    member = w.one([*w.extras(), *w.npcs(lambda each: each.pk in w.masked)], w.whim)
    w.do("edit_character", member=member, name=w.true_name, story=w.secret)


def director_prepares(w):
    cast = [each for each in (*w.extras(), *w.npcs()) if w.maybe(w.whim)]
    w.do("prepare_scene", title=w.secret, description=w.secret, cast=cast)
    w.add("prepare_npc", prepared=w.state.rows(PreparedScene)[-1], name=w.one(KINDS, w.whim))
    w.do("add_handout", title=w.secret, text=w.secret)


def handout_goes_to_another(w):
    """Cy is a Player whom nobody watches. Whatever is showing to the rest must stay as it is."""
    w.do("add_handout", title=w.secret, text=w.secret, now="on", players=w.cy.seat)
    handout = w.state.rows(Handout)[-1]
    w.do("edit_handout", handout=handout, title=w.secret)
    w.do(w.one(["put_away_handout", "hide_handout", "undo"], w.whim), handout=handout)


def director_lays_the_desk(w):
    for command in ("add_own_text", "add_passage", "add_clues"):
        w.do(command, scene=w.scene, text=w.secret)
    w.do("make_desk_handout", scene=w.scene, title=w.secret)
    w.do("prepare_scene", title=w.secret)
    w.do("carry_over", items=newest_on_the_desk(w), prepared=w.state.rows(PreparedScene)[-1])


def director_describes_an_npc(w):
    member = w.one([*w.extras(), *w.npcs()], w.whim)
    w.do("describe_npc", member=member, **dict.fromkeys(PERSONA, w.secret))


def director_reorders_the_prep(w):
    w.do("move_prepared_scene", prepared=w.one(w.state.rows(PreparedScene), w.whim), to="top")


def director_writes(w):
    note_is_saved(w, w.secret, f"[[Ash]] owes {w.secret}.", w.one(["private", "directors"], w.whim))
    w.do("say", text=w.secret, secret="on")


def director_revises_a_note(w):
    editor = Editor(w.dee, write(w.dee, w.secret, "[[Ash]] knows.", "directors"))
    assert editor.save(text=w.secret)


def director_notes_on_a_sheet(w):
    member = w.one(w.state.members, w.whim)
    seen = read_note(seat=w.dee.seat, member=member)
    write_note(seat=w.dee.seat, member=member, text=w.secret, seen=seen)


def director_drafts_a_recap(w):
    session = w.one(w.table.campaign.game_sessions.order_by("pk"), w.whim)
    w.do("write_recap", session=session, text=w.secret)


def secret_clock_runs(w):
    w.do("add_clock", title=w.secret, segments=2, filled=w.whim.randint(0, 1))
    assert w.do("tick_clock", clock=w.state.rows(Clock)[-1])


def director_talks_to_themself(w):
    assert w.do("say", text=w.one([f"%%{w.secret}%%", f"/w gm {w.secret}"], w.whim))
    said = w.table.campaign.sequence
    assert w.do("edit_line", sequence=said, text=f"%%{w.secret}!%%")
    if w.maybe(w.whim):
        assert w.do("unsay", sequence=said)


def director_edits_a_comment(w):
    said = Event.objects.filter(campaign=w.table.id, command="say", text__contains="turn back")
    line = w.one(said.order_by("pk"), w.whim)
    assert w.do("edit_line", sequence=line.sequence, text=f"Turn back. %%{w.secret}%%")


def secret_is_undone(w):
    assert w.do("add_npc", name=w.true_name, scene=w.scene, hidden="on")
    w.do("undo")


SECRET = [
    *[extras_hide] * 2,
    extra_joins_the_cast,
    extra_is_removed,
    extra_leaves,
    true_name_changes,
    director_prepares,
    director_lays_the_desk,
    director_rolls_and_readies,
    handout_goes_to_another,
    director_describes_an_npc,
    director_reorders_the_prep,
    director_writes,
    director_revises_a_note,
    director_notes_on_a_sheet,
    director_drafts_a_recap,
    secret_clock_runs,
    director_talks_to_themself,
    director_edits_a_comment,
    secret_is_undone,
    *faces.SECRET,
    *backdrops.SECRET,
    *tables.SECRET,
    *threads.SECRET,
    *maps.SECRET,
    *relations.SECRET,
    *pages.SECRET,
]
