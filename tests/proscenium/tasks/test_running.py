from datetime import timedelta

import pytest
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from proscenium.tasks import progress
from proscenium.tasks.results import runs_of, why_it_failed
from proscenium.tasks.running import MOST_ATTEMPTS, run_waiting
from tests.support.tasks import add, fail

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_task_tells_its_progress_only_while_it_runs():
    add.enqueue(1, 2)
    run_waiting()
    assert runs_of(add).get().return_value == [3, "Adding up", 40]
    assert progress.read()[1] == 0


def test_a_failure_keeps_its_reason_and_stops_no_other_task(caplog):
    explained, odd = fail.enqueue(True), fail.enqueue(False)
    add.enqueue(1, 2)
    run_waiting()
    assert why_it_failed(runs_of(fail).get(pk=explained.id)) == "No paint: none at all."
    assert "brush" in why_it_failed(runs_of(fail).get(pk=odd.id))
    assert [bool(each.exc_info) for each in caplog.records] == [False, True]
    assert runs_of(add).get().status == "SUCCESSFUL"


@pytest.mark.parametrize(
    ("attempts", "status"), [(MOST_ATTEMPTS - 1, "SUCCESSFUL"), (MOST_ATTEMPTS, "FAILED")]
)
def test_a_task_that_was_cut_short_runs_again_but_not_for_ever(attempts, status):
    add.enqueue(1, 2)
    for _ in range(attempts):
        runs_of(add).get().claim("one that died")
    run_waiting()
    assert runs_of(add).get().status == status


def test_old_results_go_and_a_task_that_is_not_yet_due_stays():
    old, recent = add.enqueue(1, 1), add.enqueue(2, 2)
    later = add.using(run_after=timezone.now() + timedelta(days=1)).enqueue(3, 3)
    run_waiting()
    long_ago = timezone.now() - timedelta(days=8)
    DBTaskResult.objects.update(enqueued_at=long_ago)
    DBTaskResult.objects.filter(pk=old.id).update(finished_at=long_ago)
    run_waiting()
    left = {str(each.pk): each.status for each in DBTaskResult.objects.all()}
    assert left == {recent.id: "SUCCESSFUL", later.id: "READY"}
