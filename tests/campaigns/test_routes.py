"""Who may do what, on every route and every command. A new one needs one line here,
or in its ruleset's `access.py`.
"""

import pytest
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from campaigns.engine.runner.registry import COMMANDS
from campaigns.models import Campaign, Event, Seat
from campaigns.tables.screens.changes import make_overlay
from campaigns.tables.seats.hopping import every_seat_token
from campaigns.tables.seats.links import issue_link
from proscenium.accounts.links import owner_link
from tests.campaigns.d12 import access as d12
from tests.campaigns.d20 import access as d20
from tests.support.backdrops import pictured_scene
from tests.support.dialogs import rolled_back
from tests.support.journal import hand_out, pictured_page, write
from tests.support.maps import any_map
from tests.support.sheets import portrait_name, portray
from tests.support.table import Table, sign_in, snapshot
from tests.support.threads import keep
from tests.support.visitors import (
    ANYONE,
    DIRECTORS,
    FORBIDDEN,
    IN,
    NOT_FOUND,
    OWNER,
    SEATED,
    SIGN_IN,
    SIGNED_IN,
    STAFF,
    VISITORS,
    Rule,
    both,
    get,
    post,
    wrong_method,
)

RULESETS = {"d20": d20, "d12": d12}

ROUTES = {
    "home": Rule(get=ANYONE, post=(IN, FORBIDDEN, FORBIDDEN, FORBIDDEN)),
    "reference": get(ANYONE),
    "health": get(ANYONE),
    "painting": get(ANYONE),
    "emblems": get(ANYONE),
    "credits": get(ANYONE),
    "admin:index": both(STAFF),
    # Accounts
    "login": both(ANYONE),
    "logout": both(ANYONE),
    "admin_sign_in": both((SIGN_IN, FORBIDDEN, FORBIDDEN, SIGN_IN)),
    "admin_password_change": both(ANYONE),
    "sign_up": both((FORBIDDEN,) * 4),
    "account_link": both(ANYONE),
    "people": both(OWNER),
    "set_sign_up": both(OWNER),
    "set_director": both(OWNER),
    "make_reset_link": both(OWNER),
    "withdraw_link": both(OWNER),
    "backups": both(OWNER),
    "download_backup": both(OWNER),
    "password_change": both(SIGNED_IN),
    # The effect editor
    "effect_vocabulary": Rule(ANYONE, wrong_method(ANYONE), "?holder=action"),
    "effect_sentence": Rule(ANYONE, wrong_method(ANYONE), "?holder=action"),
    # Ways in, for whoever has the secret in the address
    "join": both(ANYONE),
    "seat_link": both(ANYONE),
    "tv": get(ANYONE),
    "tv_code": get(ANYONE),
    "overlay": get(ANYONE),
    "come_back": both(ANYONE),
    "still_knocking": get(ANYONE),
    "every_demo_seat": both(ANYONE),
    "former_notes": Rule((NOT_FOUND,) * 4, wrong_method(ANYONE)),
    # The table
    "table": get(SEATED),
    "stream": get(SEATED),
    "earlier": get(SEATED),
    "last_line": get(SEATED),
    "talk_names": get(SEATED),
    "line_tools": get(SEATED),
    "rolled": get(SEATED),
    "threads": get(SEATED),
    "thread": get(SEATED),
    "relations": get(SEATED),
    "timeline": get(SEATED),
    "compendium": get(SEATED),
    "rules": get(SEATED),
    "cast": get(SEATED),
    "sheet": get(SEATED),
    "builder": get(SEATED),
    "note": post(SEATED),
    "portrait": get(SEATED),
    "do": both(SEATED),
    "menu": Rule(SEATED, wrong_method(SEATED), "?member={member_id}"),
    "screen": get(SEATED),
    "screens": both(DIRECTORS),
    "make_overlay": post(DIRECTORS),
    "send_screen_away": post(DIRECTORS),
    "invite_picture": Rule((IN, *(NOT_FOUND,) * 3), wrong_method(SEATED)),
    "prep": get(DIRECTORS),
    "view_as": both(DIRECTORS),
    "stop_viewing": post(SEATED),
    # The journal
    "journal": get(SEATED),
    "download_notes": get(SEATED),
    "bring_notes": both(SEATED),
    "import_vault": both(DIRECTORS),
    "confirm_vault": post(DIRECTORS),
    "discard_vault": post(DIRECTORS),
    "export_vault": both(SEATED),
    "download_vault": get(SEATED),
    "leave_notes_behind": post(SEATED),
    "new_note": both(SEATED),
    "journal_note": get(SEATED),
    "edit_note": both(SEATED),
    "note_versions": get(SEATED),
    "page_picture": get(SEATED),
    "share_note": post(SEATED),
    "give_page": post(SEATED),
    "bin_note": post(SEATED),
    "restore_note": post(SEATED),
    "follow_link": get(SEATED),
    "embed": get(SEATED),
    "suggest_names": get(SEATED),
    "link_card": get(SEATED),
    "preview_page": post(SEATED),
    "unlinked_names": post(SEATED),
    "add_picture": post(SEATED),
    "search": get(SEATED),
    "quick_search": get(SEATED),
    "desk_open": get(DIRECTORS),
    "desk_stamp": get(DIRECTORS),
    "desk_finder": get(DIRECTORS),
    "maps": get(SEATED),
    "map": get(SEATED),
    "map_picture": get(SEATED),
    "point_at_map": post(SEATED),
    "handouts": get(SEATED),
    "handout_picture": get(SEATED),
    "backdrop_picture": get(SEATED),
    "backdrop_preview": get(DIRECTORS),
    "suggest_places": get(DIRECTORS),
    "boundaries": both(SEATED),
    # Looking back
    "campaign_home": get(SEATED),
    "history": get(SEATED),
    "moment": get(SEATED),
    "folded": get(SEATED),
    "game_sessions": get(SEATED),
    "game_session": get(SEATED),
    "character_story": get(SEATED),
    "dice_statistics": get(SEATED),
    "chronicle": get(SEATED),
    "chronicle_page": get(SEATED),
    "chronicle_markdown": get(SEATED),
    # Seats
    "my_seat": both(SEATED),
    "add_password": both(SEATED),
    "renew_link": post(SEATED),
    "put_link_away": post(SEATED),
    "unseal": both(SEATED),
    "confirm_seat": both(SEATED),
    "hop": post(SEATED),
    "answer_knock": post(DIRECTORS),
    "let_go": post(SEATED),
    "leave": post(SEATED),
    "seats": get(DIRECTORS),
    "rotate_invite": post(DIRECTORS),
    "reissue_link": post(DIRECTORS),
    "remove_seat": post(DIRECTORS),
    "make_director": post(DIRECTORS),
    "make_player": post(DIRECTORS),
    # The campaign
    "campaign_settings": both(DIRECTORS),
    "archive_campaign": post(DIRECTORS),
    "reopen_campaign": post(DIRECTORS),
    "delete_campaign": both(DIRECTORS),
    "export_campaign": post(DIRECTORS),
    "import_campaign": both((IN, FORBIDDEN, FORBIDDEN, SIGN_IN)),
    "arrival": both(DIRECTORS),
}

# Whose Character or card a Player may aim a command at is tested beside that command.
COMMAND_RULES = {
    "add_handout": DIRECTORS,
    "add_map": DIRECTORS,
    "edit_map": DIRECTORS,
    "remove_map": DIRECTORS,
    "show_map": DIRECTORS,
    "put_away_map": DIRECTORS,
    "add_pin": DIRECTORS,
    "edit_pin": DIRECTORS,
    "move_pin": DIRECTORS,
    "reveal_pin": DIRECTORS,
    "hide_pin": DIRECTORS,
    "remove_pin": DIRECTORS,
    "place_party": DIRECTORS,
    "add_clock": DIRECTORS,
    "edit_clock": DIRECTORS,
    "tick_clock": DIRECTORS,
    "add_clues": DIRECTORS,
    "add_own_text": DIRECTORS,
    "add_passage": DIRECTORS,
    "carry_over": DIRECTORS,
    "edit_desk_text": DIRECTORS,
    "make_desk_handout": DIRECTORS,
    "pick_handouts": DIRECTORS,
    "read_aloud": DIRECTORS,
    "remove_desk_items": DIRECTORS,
    "reveal_clue": DIRECTORS,
    "reveal_secret": DIRECTORS,
    "hide_secret": DIRECTORS,
    "shift_desk_item": DIRECTORS,
    "add_to_thread": SEATED,
    "edit_thread": SEATED,
    "hide_thread": SEATED,
    "keep_thread": SEATED,
    "remove_thread": SEATED,
    "reopen_thread": SEATED,
    "settle_thread": SEATED,
    "share_thread": SEATED,
    "take_off_thread": SEATED,
    "name_in_thread": DIRECTORS,
    "add_relation": SEATED,
    "edit_relation": SEATED,
    "remove_relation": SEATED,
    "reveal_relation": DIRECTORS,
    "hide_relation": DIRECTORS,
    "add_date": DIRECTORS,
    "edit_date": DIRECTORS,
    "move_date": DIRECTORS,
    "remove_date": DIRECTORS,
    "date_page": DIRECTORS,
    "date_scene": DIRECTORS,
    "date_prepared_scene": DIRECTORS,
    "choose_packs": DIRECTORS,
    "discard_handout": DIRECTORS,
    "discard_lead": SEATED,
    "choose_fighters": DIRECTORS,
    "discard_prepared_scene": DIRECTORS,
    "edit_handout": DIRECTORS,
    "edit_prepared_scene": DIRECTORS,
    "close_session": DIRECTORS,
    "edit_scene": DIRECTORS,
    "set_backdrop": DIRECTORS,
    "set_place_backdrop": DIRECTORS,
    "set_prepared_backdrop": DIRECTORS,
    "edit_session": DIRECTORS,
    "end_scene": DIRECTORS,
    "finish_lead": SEATED,
    "hear_boundary": DIRECTORS,
    "heed_reminder": DIRECTORS,
    "hide_handout": DIRECTORS,
    "introduce": DIRECTORS,
    "join_session": DIRECTORS,
    "lend": DIRECTORS,
    "open_session": DIRECTORS,
    "pause": SEATED,
    "prepare_npc": DIRECTORS,
    "prepare_scene": DIRECTORS,
    "put_away_handout": DIRECTORS,
    "remove_boundary": DIRECTORS,
    "plan_session": DIRECTORS,
    "remove_character": DIRECTORS,
    "remove_condition": DIRECTORS,
    "resume": DIRECTORS,
    "reveal": DIRECTORS,
    "reveal_handout": DIRECTORS,
    "show_handout": DIRECTORS,
    "show_invite": DIRECTORS,
    "hide_invite": DIRECTORS,
    "describe_npc": DIRECTORS,
    "move_prepared_scene": DIRECTORS,
    "withhold_handout": DIRECTORS,
    "roll_dice": SEATED,
    "roll_table": SEATED,
    "add_desk_table": DIRECTORS,
    "edit_desk_table": DIRECTORS,
    "roll_desk_table": DIRECTORS,
    "prepare_roll": DIRECTORS,
    "edit_roll": DIRECTORS,
    "call_ready_roll": DIRECTORS,
    "say": SEATED,
    "edit_line": SEATED,
    "unsay": SEATED,
    "strike_line": DIRECTORS,
    "set_alias_face": DIRECTORS,
    "set_portrait": SEATED,
    "start_prepared_scene": DIRECTORS,
    "star": SEATED,
    "start_scene": DIRECTORS,
    "undo": DIRECTORS,
    "take_back": DIRECTORS,
    "redo": DIRECTORS,
    "withdraw": SEATED,
    "write_recap": DIRECTORS,
}

# A real value for each parameter that an address takes. `route.parameter` serves one route.
PARAMETERS = {
    "table_id": lambda table: table.id,
    "member_id": lambda table: table.member("Ash").pk,
    "portrait.name": lambda table: portrait_name(portray(table.ana, table.member("Ash"))),
    "seat_id": lambda table: table.ben.seat.pk,
    "moment.sequence": lambda table: table.ana.do("say", text="Hello").sequence,
    "game_session.number": lambda table: 0,
    "do.name": lambda table: "say",
    "menu.name": lambda table: "fighter",
    "note_id": lambda table: write(table.ana, "Wick", audience="shared").pk,
    "page_picture.name": lambda table: pictured_page(table.director).picture,
    "thread_id": lambda table: keep(table.ana, "The toll").pk,
    "handout_id": lambda table: hand_out(table, "A map", now="on").pk,
    "map_id": lambda table: any_map(table).pk,
    "map_picture.name": lambda table: any_map(table).picture,
    "invite": lambda table: table.campaign.invite,
    "user_id": lambda table: table.ben.user.pk,
    "download_backup.name": lambda table: "any.zip",
    "code": lambda table: "CDF347",
    "screen_id": lambda table: "0",
    "overlay.token": lambda table: make_overlay(actor=table.director.seat)[1],
    "invite_picture.table_id": lambda table: table.director.do("show_invite").campaign_id,
    "link_id": lambda table: 1,
    "backdrop_picture.name": lambda table: pictured_scene(table).picture,
    "drawing": lambda table: "tavern",
    "light": lambda table: "night",
    "weather": lambda table: "rain",
    "account_link.token": lambda table: owner_link().split("/")[-2],
    "every_demo_seat.token": lambda table: every_seat_token(),
    "seat_link.token": lambda table: issue_link(table.ben.seat),
}


def walk(patterns, namespace="", parameters=()):
    """Each route's name and parameters. The admin's index stands for the whole admin."""
    for entry in patterns:
        taken = (*parameters, *entry.pattern.regex.groupindex)
        if not isinstance(entry, URLResolver):
            yield f"{namespace}{entry.name or entry.pattern}", taken
        elif entry.app_name == "admin":
            yield "admin:index", taken
        else:
            inner = f"{namespace}{entry.namespace}:" if entry.namespace else namespace
            yield from walk(entry.url_patterns, inner, taken)


FOUND = list(walk(get_resolver().url_patterns))


def cases(ruleset, routes, commands):
    for route, rule in routes.items():
        yield pytest.param(ruleset, route, {}, rule, id=f"{ruleset}-{route}")
    for name, who in commands.items():
        yield pytest.param(ruleset, "do", {"name": name}, both(who), id=f"{ruleset}-do-{name}")


AT_A_TABLE = {name: rule for name, rule in ROUTES.items() if "table_id" in dict(FOUND)[name]}
CASES = list(cases("d20", {n: r for n, r in ROUTES.items() if n not in AT_A_TABLE}, {}))
for key, own in RULESETS.items():
    CASES += cases(key, AT_A_TABLE | own.ROUTES, COMMAND_RULES | own.COMMAND_RULES)


def test_every_route_and_command_is_listed():
    listed = [*ROUTES, *(name for own in RULESETS.values() for name in own.ROUTES)]
    assert sorted(name for name, _ in FOUND) == sorted(listed)
    for key, own in RULESETS.items():
        assert set(COMMANDS.at(Campaign(ruleset=key))) == {*COMMAND_RULES, *own.COMMAND_RULES}


def value_of(table, route, parameter):
    return (PARAMETERS.get(f"{route}.{parameter}") or PARAMETERS[parameter])(table)


def everything():
    return snapshot(), [list(model.objects.values()) for model in (Campaign, Seat, Event)]


def outcome(response):
    status = response.status_code
    if status == 302 and response.url.startswith((reverse("login"), reverse("admin:login"))):
        return SIGN_IN if "next=" in response.url else IN
    # An empty form may well be refused, but only once its sender has been let in.
    return IN if status in (200, 204, 302, 400, 409, 422) else status


def visit(user, method, url, **options):
    """One request in a browser of its own, with whatever it changed put back."""
    with transaction.atomic():
        browser = Client(**options)
        if user:
            sign_in(browser, user)
        met = outcome(browser.generic(method, url))
        after = everything() if met != IN or method == "GET" else None
        transaction.set_rollback(True)
    return met, after


@pytest.fixture(scope="module")
def tables(django_db_setup, django_db_blocker):
    """Made once, in a transaction around those of the tests."""
    with django_db_blocker.unblock(), rolled_back():
        tables = {key: Table(ruleset=key) for key in RULESETS}
        for key, table in tables.items():
            RULESETS[key].lead(table)
        yield tables | {"elsewhere": Table("Elsewhere")}


@pytest.mark.parametrize(("ruleset", "route", "given", "rule"), CASES)
def test_each_visitor_meets_what_is_listed(tables, db, ruleset, route, given, rule):
    table = tables[ruleset]
    ash = table.member("Ash")
    users = (table.director.user, table.ana.user, tables["elsewhere"].ana.user, None)
    values = {name: value_of(table, route, name) for name in dict(FOUND)[route]} | given
    url, before = reverse(route, kwargs=values) + rule.query.format(member_id=ash.pk), everything()
    for method, who in (("GET", rule.get), ("POST", rule.post)):
        for visitor, user, expected in zip(VISITORS, users, who, strict=True):
            met, after = visit(user, method, url)
            assert met == expected, f"{method} by the {visitor}"
            assert after in (None, before), f"{method} by the {visitor} changed the table"
    if "table_id" in values:
        # Whatever its row says, and even with no CSRF token, a table is not there for outsiders.
        met = [visit(user, "POST", url, enforce_csrf_checks=True)[0] for user in users]
        assert met == [FORBIDDEN, FORBIDDEN, NOT_FOUND, NOT_FOUND]
        assert rule.get[2:] == (NOT_FOUND, NOT_FOUND)
