"""Threads, in the open and in one world alone."""

from campaigns.models import Thread


def _keep(w, text, **fields):
    assert w.do("keep_thread", text=text, kind="debt", **fields)
    return Thread.objects.latest("pk")


def _shared(w):
    return w.one(Thread.objects.filter(campaign=w.table.id, secret=False).order_by("pk"))


def thread_is_kept(w):
    """In one world it began at a secret line, and is owed by somebody hidden."""
    w.do("say", text=w.secret, secret="on")
    began = w.table.campaign.sequence if w.side else ""
    owing = w.add("add_npc", name=w.true_name, hidden="on")[0]
    owed = w.one([*w.npcs(), *w.state.leads, "party"])
    _keep(w, f"Errand {w.steps}", sequence=began, owing=owing if w.side else "", owed=owed)


def player_keeps_a_thread(w):
    owed = w.one([*w.npcs(lambda each: not each.hidden), "party"])
    _keep(w, f"Oath {w.steps}", by=w.ana, owed=owed, secret=w.maybe())


def secret_thread_is_shared(w):
    thread = _keep(w, w.secret, secret="on", owed=w.one([*w.npcs(), "party"]))
    w.do("edit_thread", thread=thread, text=f"Plot {w.steps}")
    assert w.do("share_thread", thread=thread)


def thread_is_taken_back(w):
    thread = _keep(w, w.secret, owing="party")
    w.do("settle_thread", thread=thread, outcome=w.secret)
    assert w.do(w.one(["hide_thread", "remove_thread"]), thread=thread)


def thread_is_settled(w):
    w.do("settle_thread", by=w.one([w.dee, w.ana]), thread=_shared(w), outcome="Paid")


OPEN = [
    thread_is_kept,
    player_keeps_a_thread,
    secret_thread_is_shared,
    thread_is_taken_back,
    thread_is_settled,
]


def thread_is_kept_in_secret(w):
    """Cy is a Player whom nobody watches."""
    by = w.one([w.dee, w.cy], w.whim)
    thread = _keep(w, w.secret, by=by, secret="on", owing=w.one(w.state.leads, w.whim))
    if w.maybe(w.whim):
        w.do("settle_thread", by=by, thread=thread, outcome=w.secret)


def secret_line_moves_a_shared_thread(w):
    shared = Thread.objects.filter(campaign=w.table.id, secret=False).order_by("pk")
    thread = w.one(shared, w.whim)
    w.do("say", text=w.secret, secret="on")
    assert w.do("add_to_thread", thread=thread, sequence=w.table.campaign.sequence)


SECRET = [thread_is_kept_in_secret, secret_line_moves_a_shared_thread]
