import io
import json

import pytest
from openpyxl import Workbook

from rules.files.destination import destination
from rules.files.documents import FileError
from rules.files.importer import import_document
from rules.files.pack_json import write_json
from rules.files.reading import read_file


def imported(content, name="", user=None, chosen=None):
    if isinstance(content, dict):
        content = json.dumps(content)
    document = read_file(content.encode() if isinstance(content, str) else content)
    pack = destination(document=document, user=user, name=name, chosen=chosen)
    return import_document(document=document, pack=pack)


def refused(content, name="Armoury", **more):
    with pytest.raises(FileError) as caught:
        imported(content, name, **more)
    return caught.value.messages


def exported(pack, section):
    return json.loads(write_json(pack)).get(section, [])


def workbook(*tabs, merge=None):
    book = Workbook()
    book.remove(book.active)
    for number, rows in enumerate(tabs, 1):
        tab = book.create_sheet(f"Tab {number}")
        for row in rows:
            tab.append(row)
        if merge:
            tab.merge_cells(merge)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def content_of(pack):
    return content_in(write_json(pack))


def content_in(file):
    """Without what a copy has of its own: the Pack's name, and every UUID."""
    return json.loads(file, object_hook=lambda each: each | {"uuid": 0}) | {"name": 0}
