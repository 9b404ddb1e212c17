"""Typing and chosen files outlast whatever happens to a page."""

import re

import pytest
from playwright.sync_api import expect

from rules import limits
from tests.browser.test_lost_connection import lose_the_answer
from tests.browser.test_table import ask, say, send, story, tap
from tests.support.sheets import upload

TALK = "Say or note something"


def notice(page):
    return page.locator(".draft-notice")


def stored(page):
    return page.evaluate("JSON.stringify([localStorage, sessionStorage])")


def another_tab(page):
    tab = page.context.new_page()
    tab.goto(page.url)
    return tab


def whisper(page, listener, text):
    page.get_by_label("Say it to").select_option(label=f"Whisper to {listener}")
    page.get_by_label(TALK).fill(text)


def test_a_whisper_comes_back_as_a_whisper_and_only_until_it_is_sent(sit):
    ana, director = sit("Ana"), sit("Director")
    whisper(ana, "Ben", "The ring is fake")
    ana.reload()
    ana.goto(f"{ana.table}journal/")
    ana.go_back()
    tab = another_tab(ana)
    for page in (ana, tab):
        expect(page.get_by_label(TALK)).to_have_value("The ring is fake")
        expect(notice(page)).to_be_visible()
    tab.get_by_label(TALK).press("Enter")
    expect(story(tab)).to_contain_text("Whisper to Ben")
    expect(ana.get_by_label(TALK)).to_have_value("")
    say(director, "Anything new?")
    expect(story(director)).to_contain_text("Anything new?")
    assert "ring is fake" not in director.content() + stored(ana)


def test_a_draft_is_for_its_seat_alone_and_outlasts_its_sign_in(sit):
    page = sit("Director")
    page.get_by_label(TALK).fill("The troll is a decoy")
    page.get_by_label("Menu").click()
    tap(page, "View as a Player")
    with page.expect_navigation():
        page.locator("dialog").get_by_role("button", name="Ana").click()
    expect(page.get_by_label(TALK)).to_have_value("")
    page.get_by_label(TALK).fill("Not Ana's words")
    for name, text in (("Ana", ""), ("Director", "The troll is a decoy")):
        page.context.clear_cookies()
        sit(name, page=page)
        expect(page.get_by_label(TALK)).to_have_value(text)
    tap(page, "Throw it away")
    expect(page.get_by_label(TALK)).to_have_value("")
    assert "decoy" not in stored(page)


def test_talk_that_is_sent_anyway_leaves_no_draft_and_an_edit_withdraws_the_offer(sit):
    page = sit("Director")
    box, anyway = page.get_by_label(TALK), page.get_by_role("button", name="Do it anyway")
    for text in ("The Toll Troll snores", "The Toll Troll wakes"):
        box.fill(text)
        expect(anyway).to_have_count(0)
        box.press("Enter")
        expect(anyway).to_be_visible()
    anyway.click()
    expect(box).to_have_value("")
    assert "Troll" not in stored(page)


def test_a_dialog_keeps_its_typing_and_secrecy_until_cancel_but_never_its_dice(sit):
    page = sit("Director", "cast/")
    dialog = ask(page, "Add NPC")
    dialog.get_by_label("Name", exact=True).fill("Isolde")
    dialog.locator("details.more summary").last.click()
    dialog.get_by_label("Hidden from the Players").check()
    dialog.get_by_label("How many").fill("999")
    tap(page, "Add", exact=True)
    expect(dialog.locator(".is-invalid")).to_be_visible()
    page.reload()
    ask(page, "Open it")
    expect(dialog.get_by_label("Name", exact=True)).to_have_value("Isolde")
    expect(dialog.get_by_label("Hidden from the Players")).to_be_checked()
    send(page, "Cancel")
    assert "Isolde" not in stored(page)

    page.goto(page.table)
    ask(page, "Fate").get_by_label("Real die").evaluate("box => box.value = '14'")
    dialog.get_by_label("The question").fill("Is it locked?")
    page.keyboard.press("Escape")
    expect(dialog).to_be_hidden()
    expect(ask(page, "Fate").get_by_label("The question")).to_have_value("Is it locked?")
    expect(dialog.get_by_label("Real die")).to_have_value("")


def test_a_recap_outlasts_a_second_escape_and_cannot_replace_a_newer_one_unasked(sit):
    page = sit("Director", "home/")
    ask(page, "Wrap up")
    with page.expect_navigation():
        tap(page, "Close it")
    other = sit("Director", page.url.removeprefix(page.table))
    ask(page, "Write the recap").get_by_label("Recap").fill("Mine, unfinished")
    page.keyboard.press("Escape")
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_be_hidden()
    ask(other, "Write the recap").get_by_label("Recap").fill("Theirs, finished")
    with other.expect_navigation():
        tap(other, "Keep as a draft")
    page.reload()
    dialog = ask(page, re.compile("recap", re.I))
    expect(dialog.get_by_label("Recap")).to_have_value("Mine, unfinished")
    expect(notice(page)).to_contain_text("Theirs, finished")
    tap(page, "Keep as a draft")
    expect(dialog.locator(".invalid-feedback")).to_contain_text("Theirs, finished")
    with page.expect_navigation():
        tap(page, "Keep as a draft")
    assert "unfinished" not in stored(page)


def test_an_edits_draft_shows_the_choices_that_saving_it_will_leave(sit):
    page, other = sit("Director", campaign=1), sit("Director", campaign=1)

    def edit_scene(page):
        page.get_by_label("More for this Scene").click()
        return ask(page, "Edit the Scene")

    edit_scene(page).get_by_label("What the Players see").fill("The gate is shut")
    edit_scene(other).get_by_label("Strand Hound 2").uncheck()
    send(other, "Save")
    page.reload()
    dialog = ask(page, "Open it")
    expect(dialog.get_by_label("What the Players see")).to_have_value("The gate is shut")
    expect(dialog.get_by_label("Strand Hound 2")).not_to_be_checked()
    send(page, "Save")
    expect(other.locator("#panel-scenes")).to_contain_text("The gate is shut")
    expect(other.locator("#panel-scenes")).not_to_contain_text("Strand Hound 2")


@pytest.mark.parametrize("asks", [True, False])
def test_a_command_that_landed_unheard_does_not_act_again_from_its_draft(sit, asks):
    page, text = sit("Ben"), f"Only once {asks}"
    page.route("**/do/say/", lose_the_answer, times=1)
    page.get_by_label(TALK).fill(text)
    page.get_by_label(TALK).press("Enter")
    expect(page.locator("#notices")).to_contain_text("did not answer")
    if not asks:
        page.route(re.compile(r"\?sent="), lambda route: route.abort())
    page.reload()
    if not asks:
        expect(page.get_by_label(TALK)).to_have_value(text)
        page.get_by_label(TALK).press("Enter")
    expect(page.get_by_label(TALK)).to_have_value("")
    say(page, f"And then {asks}")
    expect(story(page)).to_contain_text(f"And then {asks}")
    expect(story(page).get_by_text(text)).to_have_count(1)


def test_a_note_keeps_its_readers_and_its_base_and_goes_only_once_saved(sit):
    page = sit("Ana", "journal/new/")
    text = page.get_by_label("Text", exact=True)
    page.get_by_label("Title").fill("Debts")
    text.fill("One\n\nTwo\n\nThree")
    shared = page.locator("[name=audience][value=shared]")
    shared.check(force=True)
    page.context.clear_cookies()
    with page.expect_navigation():
        tap(page, "Save the page")
    sit("Ana", "journal/new/", page=page)
    expect(text).to_have_value("One\n\nTwo\n\nThree")
    expect(shared).to_be_checked()
    tap(page, "Save the page")
    page.wait_for_url(re.compile(r"journal/\d+/$"))
    assert "Debts" not in stored(page)

    editor = f"{page.url}edit/"
    page.goto(editor)
    text.fill("One, paid\n\nTwo\n\nThree")
    ben = sit("Ben", editor.removeprefix(page.table))
    ben.get_by_label("Text", exact=True).fill("One\n\nTwo\n\nThree, owed")
    with ben.expect_navigation():
        tap(ben, "Save the page")
    page.goto(page.table)
    page.go_back()
    tap(page, "Save the page")
    expect(page.locator("main")).to_contain_text(re.compile(r"One, paid\s+Two\s+Three, owed"))


def test_two_tabs_each_keep_their_own_new_note(sit):
    first = sit("Ben", "journal/new/")
    first.get_by_label("Title").fill("First")
    second = another_tab(first)
    second.get_by_label("Title").fill("Second")
    first.wait_for_function("Object.keys(localStorage).filter(k => /^draft/.test(k)).length > 1")
    for page, title in ((first, "First"), (second, "Second")):
        page.reload()
        expect(page.get_by_label("Title")).to_have_value(title)


def test_a_cards_box_comes_back_on_its_own_card_without_its_dice(sit):
    page = sit("Ana", campaign=1)
    member = page.locator("#panel-own_sheet a").first.get_attribute("href").split("/")[-2]
    gm = sit("Director", campaign=1)
    narration = page.locator("[name=narration]")
    for cards in (1, 2):
        gm.goto(f"{gm.table}do/call_task/?members={member}")
        with gm.expect_navigation():
            tap(gm, "Exceptional")
        expect(narration).to_have_count(cards)
    page.get_by_text("I rolled real dice").first.click()
    page.locator("[name=dice]").first.fill("12")
    narration.first.fill("I leap")
    page.reload()
    expect(narration.first).to_have_value("I leap")
    expect(narration.last).to_have_value("")
    expect(page.locator("[name=dice]").first).to_have_value("")
    tap(page, "Roll 1d12")
    expect(notice(page)).to_have_count(0)
    assert "I leap" not in stored(page)


def test_a_sheets_notes_that_did_not_get_through_are_saved_on_return(sit):
    page = sit("Ana", campaign=1)
    page.locator("#panel-leads h3 a").first.click()
    page.wait_for_url("**/cast/*/")
    # A blocked route would let through the last try, which the page makes as it is left.
    page.evaluate("() => { fetch = () => Promise.reject(new TypeError()); }")
    page.get_by_label("Private notes").fill("Owes me\na rope")
    expect(page.locator("#note-status")).to_contain_text("Not saved")
    page.goto("about:blank")
    page.go_back()
    expect(page.locator("#note-status")).to_contain_text("Saved.")
    assert "a rope" not in stored(page)
    page.reload()
    expect(page.get_by_label("Private notes")).to_have_value("Owes me\na rope")


FULL = "Storage.prototype.setItem = refuse"
REFUSED = """for (const name of ["localStorage", "sessionStorage"])
  Object.defineProperty(window, name, {get: refuse})"""


@pytest.mark.parametrize("broken", [FULL, REFUSED], ids=["full", "refused"])
def test_storage_that_is_full_or_refused_breaks_nothing(sit, open_page, broken):
    page = open_page()
    page.add_init_script(f"const refuse = () => {{ throw Error('No') }}; {broken}")
    sit("Director", page=page)
    say(page, "Still here")
    ask(page, "Fate").get_by_label("The question").fill("Kept anyway?")
    page.keyboard.press("Escape")
    expect(ask(page, "Fate").get_by_label("The question")).to_have_value("Kept anyway?")


def test_old_drafts_expire_and_passwords_are_never_stored(demo, sit):
    page = sit("Ben", "lines-and-veils/")
    page.get_by_label("Subject").fill("Spiders")
    page.reload()
    expect(page.get_by_label("Subject")).to_have_value("Spiders")
    page.add_init_script("const now = Date.now; Date.now = () => now() + 31 * 864e5")
    page.goto(f"{demo.url}/accounts/sign-in/")
    page.locator("[name=username]").fill("Benedict")
    page.locator("[name=password]").fill("hunter2")
    assert not re.search("Spiders|Benedict|hunter2", stored(page))


def test_a_paste_over_the_limit_is_kept_and_counted_as_the_server_counts(sit):
    page = sit("Director", "handouts/")
    dialog = ask(page, "New handout")
    dialog.get_by_label("Title").fill("A long letter")
    words, counter = dialog.get_by_label("Words"), dialog.locator(".length")
    full = "🎭" * 100 + "\n" * 100 + "a" * (limits.NOTES - 200)
    words.focus()
    page.keyboard.insert_text(full + "b" * 5003)
    expect(counter).to_contain_text("25,003 of 20,000")
    tap(page, "Keep it for later")
    expect(dialog.locator(".invalid-feedback")).to_contain_text("25003")
    expect(words).to_have_value(full + "b" * 5003)
    expect(counter).to_contain_text("25,003 of 20,000")
    words.fill(full)
    expect(counter).to_contain_text("20,000 of 20,000")
    send(page, "Keep it for later")


def test_a_picture_outlasts_a_field_error_a_warning_and_a_lost_request(sit):
    page = sit("Director", "handouts/")
    dialog = ask(page, "New handout")
    picture = {"name": "poster.png", "mimeType": "image/png", "buffer": upload().read()}
    dialog.get_by_label("Picture", exact=True).set_input_files(picture)
    tap(page, "Reveal it now")
    expect(dialog.locator(".is-invalid")).to_be_visible()
    dialog.get_by_label("Title").fill("Wanted: the Toll Troll")
    tap(page, "Reveal it now")
    expect(page.get_by_role("button", name="Do it anyway")).to_be_visible()
    page.route("**/do/add_handout/", lambda route: route.abort(), times=1)
    tap(page, "Do it anyway")
    send(page, "Try again")
    shown = page.get_by_alt_text("Wanted: the Toll Troll").first
    expect(shown).to_have_js_property("naturalWidth", 40)
    assert "Wanted" not in stored(page)


def test_receipts_do_not_pile_up_as_cookies(sit):
    page = sit("Director", "seats/")
    with page.expect_navigation():
        page.locator("form[action$='/invite/']").evaluate("form => form.requestSubmit()")
    assert not [each for each in page.context.cookies() if each["name"].startswith("saved-")]
