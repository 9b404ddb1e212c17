from campaigns.models import Attachment, Mention, Note, NoteVersion
from campaigns.world.journal.revealing import block_key
from campaigns.world.journal.secrets import Body
from tests.support.campaign_files import exported, imported
from tests.support.journal import Editor, send, write
from tests.support.table import Table
from tests.support.vaults import VAULT, bring_in, page, png, spelt, take_out, unzipped

MAUD = "People/Maud.md"


def rows():
    return [list(each.objects.values()) for each in (Note, NoteVersion, Mention, Attachment)]


def everything(question):
    return True


def test_only_what_changed_is_updated_and_it_keeps_its_versions(table):
    bring_in(table.director, VAULT)
    before = rows()
    bring_in(table.director, VAULT | {MAUD: VAULT[MAUD] + "\r\n"})
    assert rows() == before
    changes = {"People/Eel.md": "Wed to [[Maud]].", "Places/quay.png": png("navy")}
    report = bring_in(table.director, VAULT | changes | {"Nobody Yet.md": "Here now."})
    assert (report.new, report.changed) == (["Nobody Yet.md"], ["People/Eel.md", "Places/Wick.md"])
    assert spelt(table.director, page("People/Eel")) == "Wed to [[<People/Maud>]]."
    assert "no kin of Eel" in table.director.reads(f"journal/{page('People/Eel').pk}/versions/")
    assert page("Places/Wick").picture == Attachment.objects.latest("pk").picture
    assert spelt(table.director, page("People/Maud")).endswith("[[<Nobody Yet>]].")


def test_an_edit_made_here_is_replaced_only_when_asked(table):
    bring_in(table.director, VAULT)
    assert Editor(table.director, page("People/Maud")).save(text="Mine")
    assert not bring_in(table.director, VAULT).questions
    (question,) = bring_in(table.director, VAULT | {MAUD: "Theirs"}).questions
    assert (question.edited, page("People/Maud").text) == (True, "Mine")
    assert Editor(table.director, page("People/Maud")).save(text="Mine again")
    bring_in(table.director, VAULT | {MAUD: "Theirs"}, lambda each: each.token == question.token)
    assert page("People/Maud").text == "Mine again"
    bring_in(table.director, VAULT | {MAUD: "Theirs"}, everything)
    assert page("People/Maud").text == "Theirs"
    assert page("People/Maud").versions.latest("pk").text == "Mine again"


def test_an_edit_made_while_the_import_runs_is_kept(table):
    bring_in(table.director, VAULT)

    def edit(doing, percent):
        if percent == 90:
            Editor(table.director, page("People/Maud")).save(text="Mine")

    report = bring_in(table.director, VAULT | {MAUD: "Theirs"}, tell=edit)
    assert (len(report.questions), page("People/Maud").text) == (1, "Mine")


def test_a_shared_page_is_asked_about_and_a_binned_or_private_one_left(table):
    table.npc("Orsino", hidden=True)
    bring_in(table.director, VAULT)
    assert Editor(table.director, page("People/Maud")).save(audience="shared")
    assert Editor(table.director, page("People/Eel")).save(audience="private")
    send(table.director, f"journal/{page('Factions/Eel').pk}/bin/")
    before = rows()
    files = VAULT | {MAUD: "Serves Orsino.", "People/Eel.md": "a", "Factions/Eel.md": "b"}
    (question,) = bring_in(table.director, files).questions
    assert (question.shared, question.edited, rows()) == (True, False, before)
    assert "Orsino" in question.warning
    (question,) = bring_in(table.director, VAULT | {MAUD: "Kind. %%To Orsino.%%"}).questions
    assert not question.warning
    bring_in(table.director, VAULT | {MAUD: "Kind. %%To Orsino.%%"}, everything)
    assert "Kind." in table.ana.reads(f"journal/{page('People/Maud').pk}/")
    assert "Orsino" not in table.ana.receives()


def test_a_page_follows_its_file_unless_it_was_moved_here(table):
    bring_in(table.director, VAULT)
    maud, wick = page("People/Maud"), page("Places/Wick")
    Note.objects.filter(pk=wick.pk).update(parent=page("Factions"))
    files = {name.replace("Places/", "Ports/"): content for name, content in VAULT.items()}
    files["Dead/Maud.md"] = files.pop(MAUD) + " Drowned."
    assert bring_in(table.director, files).new == ["Dead/", "Ports/"]
    assert (page("Dead/Maud"), page("Dead/Maud").parent.title) == (maud, "Dead")
    assert (page("Ports/Wick"), page("Ports/Wick").parent.title) == (wick, "Factions")
    # Another vault's Maud is somebody else.
    assert bring_in(table.director, {"Ships/Maud.md": "A cog."}).new == ["Ships/", "Ships/Maud.md"]


def test_a_campaign_that_has_moved_still_knows_its_vault(table):
    bring_in(table.director, VAULT | {"Places/quay.png": png(size=(3000, 20))})
    moved = imported(exported(table))
    changes = {"Places/quay.png": png(size=(3000, 20)), MAUD: "Anew"}
    report = bring_in(moved.director, VAULT | changes)
    assert (report.new, report.changed, report.pictures) == ([], [MAUD], 0)


def test_a_round_trip_changes_nothing_here_or_in_a_fresh_campaign(table, ash):
    bring_in(table.director, VAULT)
    for title in ("What? A/B: c.", "CON", "wick", "Wick", "Wick"):
        write(table.director, title, f"[[Ash]] at [[Places/Wick]], in {title!r}", "directors")
    write(table.ana, "Rules", "---\nNo running\n---\n[[CON]]", "shared", topic="lore")
    write(table.director, "Maud", "Again", "directors", parent="People")
    assert Editor(table.director, page("Factions/Eel")).save(title="Conger", parent="Places")
    first, before = take_out(table.director), rows()
    files = unzipped(first)
    assert sorted(files) == [
        *("Ash.md", "CON_.md", "Factions/Factions.md", "People/Eel.md", "People/Maud 2.md", MAUD),
        *("Pictures/door.webp", "Pictures/quay.webp", "Places/Conger.md", "Places/Wick.md"),
        *("Rules.md", "What A B c.md", "Wick 2.md", "Wick 3.md", "wick.md"),
    ]
    assert files["CON_.md"] == b"---\npage-title: CON\n---\n[[Ash]] at [[Places/Wick]], in 'CON'\n"
    wick = files["Places/Wick.md"].decode()
    assert 'ruler: "[[Maud]]"\nfounded: 1492-13-40\nwalled: no\nimage: "[[quay.webp]]"' in wick
    assert "![[quay.webp|400]]" in wick
    assert not bring_in(table.director, first).questions
    assert rows() == before
    fresh = Table("Afresh")
    bring_in(fresh.director, first)
    assert unzipped(take_out(fresh.director)) == files


def test_a_vault_of_one_folder_comes_back_in_that_folder(table):
    bring_in(table.director, {"Places/Wick.md": "Wet"})
    fresh = Table("Afresh")
    bring_in(fresh.director, take_out(table.director))
    assert page("Places/Wick", fresh).topic == "place"


def test_a_player_exports_only_what_they_may_read(table):
    bring_in(table.director, VAULT)
    assert Editor(table.director, page("Places/Wick")).save(audience="shared")
    write(table.ana, "Mine", "On [[Wick#Rumours]]")
    write(table.ben, "His", "Not hers")
    files = unzipped(take_out(table.ana))
    assert sorted(files) == ["Mine.md", "Pictures/quay.webp", "Wick.md"]
    wick = files["Wick.md"].decode()
    assert "The Warden holds the chain.\n" in wick
    assert not any(each in wick for each in ("Maud", "sold", "door", "Places"))
    assert files["Mine.md"] == b"On [[Wick#Rumours]]\n"


def test_a_moved_folder_takes_its_pages_along_and_edits_made_here_stay(table):
    bring_in(table.director, {"Old/Crew/Maud.md": "Keen", "Old/Crew/Eel.md": "Sly", "A.md": ""})
    maud = page("Old/Crew/Maud")
    assert Editor(table.director, maud).save(text="Mine")
    files = {"New/Crew/Maud.md": "Keen", "New/Crew/Eel.md": "Sly", "A.md": ""}
    report = bring_in(table.director, files)
    assert (report.new, report.questions) == (["New/"], [])
    moved = page("New/Crew/Maud")
    assert (moved, moved.text, moved.parent.parent.title) == (maud, "Mine", "New")
    before = rows()
    bring_in(table.director, files)
    assert rows() == before


def test_a_picture_that_is_renamed_does_not_keep_its_old_name(table):
    bring_in(table.director, {"Inn.md": "![[Orsino.png]]", "Orsino.png": png()})
    bring_in(table.director, {"Inn.md": "![[stranger.png]]", "stranger.png": png()})
    assert Editor(table.director, page("Inn")).save(audience="shared")
    assert sorted(unzipped(take_out(table.ana))) == ["Inn.md", "Pictures/stranger.webp"]


def test_pictures_that_an_export_renamed_are_still_known(table):
    files = {"A/a: b.png": png(), "B/a: b.png": png("red")}
    bring_in(table.director, files | {f"{each[0]}/Inn.md": f"![[{each}]]" for each in files})
    before = rows()
    bring_in(table.director, take_out(table.director))
    assert rows() == before


def test_the_name_of_a_binned_page_is_checked_on_its_way_to_the_players(table):
    files = {"Inn.md": "Warm", "Plots/Orsino.md": "The heir"}
    bring_in(table.director, files)
    assert Editor(table.director, page("Inn")).save(audience="shared")
    send(table.director, f"journal/{page('Plots/Orsino').pk}/bin/")
    table.npc("Orsino", hidden=True)
    (question,) = bring_in(table.director, files | {"Inn.md": "[[Orsino]]'s"}).questions
    assert "Orsino" in question.warning


def test_a_secret_that_was_told_and_then_removed_is_exported_with_its_links(table):
    write(table.director, "Maud", "", "shared")
    inn = write(table.director, "Inn", "Warm\n\n> [!secret]\n> [[Maud]] did it.", "shared")
    table.director.do("reveal_secret", note=inn.pk, block=block_key(Body.of(inn).secrets[0]))
    assert Editor(table.director, inn).save(text="Warm")
    assert b"[[Maud]] did it." in unzipped(take_out(table.ana))["Inn.md"]
