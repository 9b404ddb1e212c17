"""Writing notes and handouts as a browser would."""

import json
import re
from html import unescape

from campaigns.engine import pictures
from campaigns.models import Attachment, Handout, Note
from tests.support.sheets import upload


def send(person, path, **data):
    return person.client.post(f"/tables/{person.table.id}/{path}", data)


def write(person, title, text="", audience="private", **fields):
    fields = {"title": title, "text": text, "audience": audience, "topic": "other"} | fields
    response = send(person, "journal/new/", **fields)
    assert response.status_code == 302, response.context["form"].errors
    return Note.objects.get(pk=response.url.split("/")[-2])


def titles(person, **query):
    """Of the pages in the World's list."""
    found = re.findall(r'<b class="grow" dir="auto">(.*?)</b>', person.html("journal/", **query))
    return list(map(unescape, found))


def pictured_page(person, title="Gull", name="gull.png"):
    file = pictures.keep(person.table.id, pictures.redraw(upload()))
    whose = {"campaign_id": person.table.id, "author": person.seat}
    Attachment.objects.create(name=name, key=name, picture=file, **whose)
    return write(person, title, audience="shared", picture=f"![[{name}]]")


class Editor:
    """A note's form, held open."""

    def __init__(self, person, note, **query):
        self.person, self.path = person, f"journal/{note.pk}/edit/"
        self._read(person.get(self.path, **query))

    def _read(self, response):
        form = response.context["form"]
        names = ("title", "topic", "audience", "text", "seen")
        self.values = {name: form[name].value() or "" for name in names}
        self.text = self.values["text"]
        self.errors = " ".join(error for errors in form.errors.values() for error in errors)

    def save(self, **changes):
        """Whether it was saved. If not, the form that came back is held."""
        response = send(self.person, self.path, **self.values | changes)
        if response.status_code != 302:
            self._read(response)
        return response.status_code == 302


def hand_out(table, title, **fields):
    table.director.do("add_handout", title=title, **{"picture": upload()} | fields)
    return Handout.objects.latest("pk")


def roll_buttons(html, command="roll_table"):
    """What each button in a text sends that rolls in the open."""
    found = re.findall(rf'hx-post="[^"]*/do/{command}/" hx-vals="([^"]*)"', html)
    return [sent for each in found if "secret" not in (sent := json.loads(unescape(each)))]
