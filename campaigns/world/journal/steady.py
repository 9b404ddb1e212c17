"""Sparing a roll the work of every page and sheet that is open.

A page's panels query rows that are not in the state, so the stream would project them at every
Event. Those rows change only with the campaign's `revision`, which the stream watches anyway.
"""

from collections.abc import Hashable
from functools import wraps

from django.db.models import F

from campaigns.engine.projection.panels import Project
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.state import TableState
from campaigns.models import Campaign


def count_an_edit(table_id: int) -> None:
    """Whatever writes a page with no Event calls this, in the same transaction."""
    Campaign.objects.filter(pk=table_id).update(revision=F("revision") + 1)


def steady(project: Project) -> Project:
    """For a panel that reads pages and what stands around them, and not the log."""

    @wraps(project)
    def projected(state: TableState, viewer: Viewer, subject: int) -> Hashable:
        before = state.fleeting_reads
        view = project(state, viewer, subject)
        state.fleeting_reads = before
        return view

    return projected
