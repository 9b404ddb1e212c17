"""For a demo site's shell: puts something on every page, and prints what their addresses need.

A route's own entry overrides the values around it, and its `queries` are each visited.
"""

import json

from django.contrib import admin
from django.urls import reverse
from django.utils import timezone

from campaigns.demo.troupe import Troupe
from campaigns.models import Campaign, Handout, Map, Note, Thread
from campaigns.tables.screens.changes import make_overlay
from campaigns.tables.seats.hopping import every_seat_token
from campaigns.tables.seats.links import issue_link
from campaigns.world.journal.writing import NoteDraft, add_note
from characters.builder.builders import BUILDERS
from proscenium.accounts.links import issue
from proscenium.accounts.models import Link, Policy, User
from rules.copying import copy_pack
from rules.models import Pack
from tests.support.server import PASSWORD


class Revival(Troupe):
    """A troupe at a campaign that already exists."""

    def __init__(self, campaign):
        self.table_id = campaign.pk
        self.director, self.player, *_ = campaign.seats.order_by("pk")
        self.lead = self.state.leads[0]

    def d20(self):
        ash, bryn, _ = self.state.leads
        self.direct("call_roll", members=[ash, bryn], talent="charm", challenge="adept", twist="on")
        self.direct("contest", first=ash, second=bryn, talent="muscle")
        self.direct("call_fate", members=ash)
        self.direct("open_respite", members=[ash, bryn], overrule="on")

    def d12(self):
        self.direct("call_task", members=self.lead, target=9, overrule="on")


def at_a_table(campaign):
    troupe = Revival(campaign)
    getattr(troupe, campaign.ruleset)()
    troupe.direct("add_handout", title="A notice", text="**Keep out.**", now="on")
    note = add_note(seat=troupe.player, draft=NoteDraft("Rumours", "other", "shared", "*Many.*"))
    troupe.direct("keep_thread", text="The toll", kind="debt", owing=troupe.lead, owed="party")
    sealed = troupe.seat("Eve")
    sealed.sealed_at = sealed.first_sealed_at = timezone.now()
    sealed.save()
    newcomer = troupe.seat("Dee")
    troupe.do(newcomer, "begin_lead")
    troupe.direct("show_map", map=troupe.state.rows(Map)[0])
    troupe.do(troupe.player, "say", text="Who keeps the *toll*?")
    state = troupe.state
    with_a_secret = Note.objects.filter(campaign=campaign, secrets__0__isnull=False).latest("pk")
    npc = next(each for each in state.members if not each.is_lead)
    return {
        "campaign": campaign.name,
        "table_id": campaign.pk,
        "member_id": troupe.lead.pk,
        "scene_id": state.scenes[0].pk,
        "seat_id": newcomer.pk,
        "screen_id": "0",
        "thread_id": state.rows(Thread)[-1].pk,
        "note_id": note.pk,
        "map_id": state.rows(Map)[0].pk,
        "number": campaign.game_sessions.count() and 1,
        "sequence": state.campaign.sequence,
        "confirm_seat": {"seat_id": sealed.pk},
        "sealed_link": reverse("seat_link", args=[issue_link(sealed)]),
        "do": {"name": "start_scene"},
        "table": {"queries": ["", "?tab=stage", "?tab=story", "?tab=desk"]},
        "history": {"queries": ["", "?q=the"]},
        "journal": {"queries": ["", "?by=tree", "?by=tags", "?q=the"]},
        "search": {"queries": ["", "?q=call"]},
        "relations": {"queries": [f"?of=member:{troupe.lead.pk}"]},
        "builder": {
            "member_id": state.members[-1].pk,
            "queries": [f"?step={step}" for step in BUILDERS.at(state.campaign).step_names],
        },
        "on_the_desk": [
            f"member={npc.pk}",
            f"note={note.pk}",
            f"handout={Handout.objects.filter(campaign=campaign).latest('pk').pk}",
            "name=Nobody",
        ],
        "more": [
            reverse("sheet", args=[campaign.pk, npc.pk]),
            reverse("journal_note", args=[campaign.pk, with_a_secret.pk]),
        ],
    }


def in_the_admin(owner):
    for pack in Pack.objects.filter(is_starter=True):
        own = copy_pack(pack=pack, owner=owner, name=f"My {pack}")
    samples = {"pk": own.pk, "pack_id": own.pk}
    for model in admin.site._registry:
        pk, route = model.objects.latest("pk").pk, f"admin:rules_{model._meta.model_name}"
        for page in ("change", "delete", "history", "copy", "retire"):
            samples[f"{route}_{page}"] = {"object_id": pk, "queries": [f"?id={pk}"]}
    return samples


def everywhere():
    owner = User.objects.create_superuser("Olive", password=PASSWORD)
    Policy(pk=1, sign_up_open=True).save()
    campaigns = Campaign.objects.all()
    _, overlay = make_overlay(actor=campaigns[0].seats.earliest("pk"))
    tables = {each.ruleset: at_a_table(each) for each in campaigns}
    return {
        **in_the_admin(owner),
        "tables": tables,
        "user_id": owner.pk,
        "link_id": 1,
        "code": "CDF347",
        "overlay": {"token": overlay},
        "invite": campaigns[0].invite,
        "reference": {"queries": ["", "?ruleset=d12"]},
        "every_demo_seat": {"token": every_seat_token()},
        "seat_link": {"token": issue_link(campaigns[0].seats.latest("pk"))},
        "account_link": {"token": issue(Link(purpose=Link.Purpose.DIRECTOR)).split("/")[-2]},
    }


print(json.dumps(everywhere()))
