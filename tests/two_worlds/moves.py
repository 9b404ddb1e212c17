"""What happens in the open at a table of either ruleset, and so in both worlds."""

from campaigns.models import Card, Clock, DeskItem, Handout, Note, PreparedScene
from tests.support.journal import send
from tests.support.sheets import upload
from tests.two_worlds import backdrops, faces, maps, pages, relations, tables, threads
from tests.two_worlds.world import KINDS, NothingToChoose


def npc_enters(w):
    w.share(w.add("add_npc", name=w.one(KINDS), count=w.one([1, 1, 2]), scene=w.scene))


def npc_enters_disguised(w):
    w.share(w.add("add_npc", name=w.true_name, alias="Stranger", scene=w.scene), masked=True)


def npc_enters_under_an_alias_to_be_lifted(w):
    w.share(w.add("add_npc", name=w.one(KINDS), alias="Stranger", scene=w.scene))


def npc_hides_in_the_scene(w):
    return w.add_hidden("add_npc", scene=w.scene, hidden="on")


def npc_joins_the_cast(w):
    member = w.add_hidden("add_npc")
    w.do("edit_character", member=member, **w.disguise(member))


def npc_is_revealed(w):
    member = w.one(w.npcs(lambda each: each.hidden and w.on_stage(each)))
    w.do("edit_character", member=member, hidden="", **w.disguise(member))


def npc_is_introduced(w):
    member = w.one(w.npcs(lambda each: each.hidden and not w.on_stage(each)))
    w.do("edit_character", member=member, **w.disguise(member))
    w.do("introduce", member=member)


def npc_vanishes(w):
    w.do("edit_character", member=w.one(w.npcs(lambda each: not each.hidden)), hidden="on")


def alias_is_lifted(w):
    member = w.one(w.npcs(lambda each: each.alias and each.pk not in w.masked))
    w.do("edit_character", member=member, alias="")


def npc_comes_or_goes(w):
    cast = {*w.state.cast_of(w.scene)} ^ {w.one(w.npcs())}
    w.do("edit_scene", scene=w.scene, cast=sorted(member.pk for member in cast))


def scene_starts(w):
    cast = [*w.state.leads, *(each for each in w.npcs() if w.maybe())]
    w.do("start_scene", title=f"Place {w.steps}", cast=cast)


def scene_is_described(w):
    """Its links name what one world alone has, and only there does it get a comment."""
    text = f"**Rain** {w.steps} on [[Cellar#Door]].[^1] ![[Chart]]\n\n[^1]: Cold."
    assert w.do("edit_scene", scene=w.scene, description=text + f" %%{w.secret}%%" * w.side)
    if w.side:
        note_is_saved(w, "Cellar", w.secret, "directors")
        assert send(w.dee, "do/add_handout/", title="Chart", picture=upload()).status_code < 400
        w.do("edit_scene", scene=w.scene, description=f"{text}\n\n> [!secret] {w.secret}")
    for watcher in w.watchers:
        for path in ("link/?name=Cellar", "link/picture/?name=Chart", "link/names/?own=on"):
            watcher.fetch(f"/tables/{w.table.id}/{path}")


def scene_is_prepared(w):
    """Its working title is a secret, and its final one is not."""
    w.do("prepare_scene", title=w.secret)
    prepared = w.state.rows(PreparedScene)[-1]
    w.planned.append(prepared.pk)
    w.add("prepare_npc", prepared=prepared, name=w.one(KINDS, w.whim), hidden="on")
    w.share(w.add("prepare_npc", prepared=prepared, name=w.one(KINDS), count=w.one([1, 2])))
    w.do("edit_prepared_scene", prepared=prepared, title=f"Place {w.steps}")
    return prepared


def prepared_scene_starts(w):
    if not w.planned:
        raise NothingToChoose
    w.do("start_prepared_scene", prepared=w.planned.pop())


def handout_is_revealed(w):
    w.do("add_handout", title=f"Letter {w.steps}", text="Come at once.", now="on")


def handout_is_taken_back(w):
    w.do("add_handout", title=w.secret, text=w.secret, now="on")
    handout = w.state.rows(Handout)[-1]
    w.do("edit_handout", handout=handout, title=w.secret)
    w.do("put_away_handout", handout=handout)
    w.do(w.one(["hide_handout", "discard_handout"]), handout=handout)


def newest_on_the_desk(w):
    return w.state.rows(DeskItem)[-1]


def passage_is_read(w):
    w.do("add_passage", scene=w.scene, text="Dusk falls." + f" %%{w.secret}%%" * w.side)
    assert w.do("read_aloud", item=newest_on_the_desk(w))


def clue_is_found(w):
    """It has unfound company in one world."""
    others, comment = f"{w.secret}\n" * w.side, f" %%{w.secret}%%" * w.side
    w.do("add_clues", scene=w.scene, text=f"{others}Salt on the sill{comment}")
    assert w.do("reveal_clue", item=newest_on_the_desk(w), member=w.one(["", *w.state.leads]))


def _roll_is_prepared(w, text):
    w.do("prepare_roll", scene=w.scene, text=text, talent="focus", challenge="adept", target=6)
    return newest_on_the_desk(w)


def ready_roll_is_called(w):
    w.do("call_ready_roll", item=_roll_is_prepared(w, "Who is watching us?"))


def director_rolls_and_readies(w):
    w.do("roll_dice", formula=f"{w.whim.randint(1, 9)}d6! # {w.secret}", secret="on")
    _roll_is_prepared(w, w.secret)


def group_rolls(w, call, answer, **fields):
    """Those who are in one world alone are called too, and roll before, between or never."""
    members, start = [*w.state.leads, *w.npcs()[:2], *w.extras()[:2]], w.table.campaign.sequence
    w.do(call, members=members, reason="Who is watching us?", **fields)
    cards = {card.member_id: card for card in w.state.rows(Card) if card.since > start}
    unseen = [cards.pop(each.pk) for each in w.extras() if each.pk in cards]
    for card in cards.values():
        if unseen and w.maybe(w.whim):
            w.do(answer, card=unseen.pop())
        w.next_round_number()
        w.do(w.one([answer, answer, "withdraw"]), card=card)


def _slip(w):
    slips = [
        ("add_npc", {"name": w.true_name, "scene": w.scene}),
        ("start_scene", {"title": w.secret, "description": w.secret, "cast": w.state.leads}),
        ("edit_scene", {"scene": w.scene, "description": w.secret}),
        ("add_handout", {"title": w.secret, "now": "on"}),
    ]
    command, fields = w.one(slips)
    assert w.do(command, **fields)
    return w.table.campaign.sequence


def slip_is_undone(w):
    _slip(w)
    w.do("undo")


def _take_back(w, sequence):
    along = w.dee.get("do/take_back/", sequence=sequence).context["form"].initial["along"]
    assert w.do("take_back", sequence=sequence, along=along)


def slip_is_taken_back_later(w):
    slip = _slip(w)
    w.do("add_handout", title=f"Notice {w.steps}")
    _take_back(w, slip)


def disguise_is_taken_back(w):
    """The entrance goes with it, or the Players would get a true name."""
    (member,) = w.add("add_npc", name=w.true_name)
    w.do("edit_character", member=member, alias="Pilgrim")
    disguise = w.table.campaign.sequence
    w.do("introduce", member=member)
    _take_back(w, disguise)


def deed_is_taken_back_and_redone(w):
    """What was built on it in secret goes too, and comes back."""
    assert w.do("add_handout", title=f"Letter {w.steps}", now="on")
    deed, handout = w.table.campaign.sequence, w.state.rows(Handout)[-1]
    if w.side:
        w.do("edit_handout", handout=handout, text=f"%%{w.secret}%%")
    else:
        w.do("say", text=w.secret, secret="on")
    _take_back(w, deed)
    assert w.do("redo")


def deed_is_undone(w):
    """Of anything that ends in the open, so that there is the same to undo in both worlds."""
    before = w.table.campaign.sequence
    w.one([npc_enters, npc_is_revealed, npc_vanishes, scene_starts])(w)
    if w.table.campaign.sequence > before:
        w.do("undo")


def someone_talks(w):
    w.do("say", by=w.one([w.dee, w.ana, w.ben]), text="Who goes there?")


def npc_talks(w):
    """Which of the hidden ones speaks is a secret, and so is a comment."""
    member = w.one(w.npcs())
    if member.hidden:
        member = w.one([member, *w.extras(lambda each: each.hidden)], w.whim)
    w.do("say", text=f"Turn back.{f' %%{w.secret}%%' * w.side}", speaker=member)


def talk_is_changed(w):
    assert w.do("say", by=w.ana, text="Who goes there?")
    said = w.table.campaign.sequence
    assert w.do("edit_line", by=w.ana, sequence=said, text="/me listens")
    if w.maybe():
        assert w.do("strike_line", sequence=said)


def note_is_shared(w):
    hidden = f"%%{w.secret}%%" * w.side
    text = f"A {hidden}rumour.\n\n" + f"> [!secret]\n> {w.secret}\n\n" * w.side + "It spreads."
    note_is_saved(w, f"Rumour {w.steps}", text, "shared")


def note_is_saved(w, title, text, audience):
    before = Note.objects.count()
    send(w.dee, "journal/new/", title=title, text=text, audience=audience, topic="other")
    assert Note.objects.count() == before + 1


def clock_is_put_on_stage(w):
    """Its working title is a secret, and so are its first ticks."""
    w.do("add_clock", title=w.secret, segments=w.whim.randint(2, 12))
    clock = w.state.rows(Clock)[-1]
    w.do("tick_clock", clock=clock)
    w.do("edit_clock", clock=clock, title=f"Tide {w.steps}", segments=3, filled=1, on_stage="on")
    for _ in range(w.one([1, 2])):
        assert w.do("tick_clock", clock=clock)


def clock_is_made_secret(w):
    w.do("add_clock", title=w.secret, segments=4, on_stage="on")
    clock = w.state.rows(Clock)[-1]
    w.do("tick_clock", clock=clock)
    assert w.do("edit_clock", clock=clock, on_stage="")


def game_session_turns(w):
    w.do("close_session" if w.table.campaign.played_at else "open_session")


OPEN = [
    *[npc_enters, npc_hides_in_the_scene, npc_is_revealed] * 2,
    npc_enters_disguised,
    npc_enters_under_an_alias_to_be_lifted,
    npc_joins_the_cast,
    npc_is_introduced,
    npc_vanishes,
    alias_is_lifted,
    npc_comes_or_goes,
    scene_starts,
    scene_is_described,
    scene_is_prepared,
    *[prepared_scene_starts] * 3,
    handout_is_revealed,
    handout_is_taken_back,
    passage_is_read,
    clue_is_found,
    ready_roll_is_called,
    slip_is_undone,
    deed_is_undone,
    slip_is_taken_back_later,
    disguise_is_taken_back,
    deed_is_taken_back_and_redone,
    someone_talks,
    npc_talks,
    talk_is_changed,
    note_is_shared,
    clock_is_put_on_stage,
    clock_is_made_secret,
    game_session_turns,
    *faces.OPEN,
    *backdrops.OPEN,
    *tables.OPEN,
    *threads.OPEN,
    *maps.OPEN,
    *relations.OPEN,
    *pages.OPEN,
]
