import threading

import pytest

from w2vgui.core.errors import W2VError


def endless(progress):
    while True:
        progress("waiting", 0.5)
        threading.Event().wait(0.001)


def test_the_result_arrives_on_the_polling_thread(workspace, settle):
    seen = []
    workspace.jobs.start(
        "a", None, lambda _: 7, lambda result: seen.append((result, threading.current_thread()))
    )
    settle(workspace)
    assert seen == [(7, threading.current_thread())]


def test_a_newer_job_makes_the_older_answer_stale(workspace, settle):
    seen, release = [], threading.Event()
    workspace.jobs.start("a", None, lambda _: release.wait() and "old", seen.append)
    workspace.jobs.start("a", None, lambda _: "new", seen.append)
    release.set()
    settle(workspace)
    assert seen == ["new"]


def test_a_cancelled_job_ends_and_says_nothing(workspace, settle):
    seen = []
    workspace.jobs.start(
        "endless", "Waiting", endless, seen.append, cancelled=lambda: seen.append("cancelled")
    )
    settle(workspace, lambda: workspace.jobs.titled[0].share == 0.5)
    workspace.jobs.cancel("endless")
    settle(workspace, lambda: "endless" not in [thread.name for thread in threading.enumerate()])
    assert (seen, workspace.messages, workspace.jobs.titled) == (["cancelled"], [], [])


def test_the_user_hears_of_a_failure_and_a_bug_is_raised(workspace, settle):
    def refuse(_):
        raise W2VError("No.")

    workspace.jobs.start("a", None, refuse, print)
    settle(workspace)
    assert workspace.messages == ["No."]
    workspace.jobs.start("a", None, lambda _: 1 / 0, print)
    with pytest.raises(ZeroDivisionError):
        settle(workspace)


def test_a_stream_delivers_nothing_once_it_is_replaced(workspace, settle):
    seen, sent = [], threading.Event()

    def older(_):
        yield "old"
        sent.set()

    workspace.jobs.stream("a", "A", older, seen.append, lambda: seen.append("old end"))
    sent.wait()
    workspace.jobs.stream("a", "A", lambda _: [1, 2], seen.append, lambda: seen.append("end"))
    settle(workspace)
    assert seen == [1, 2, "end"]


def test_a_bug_in_a_stream_is_not_blamed_on_memory(workspace, settle):
    ended = []
    workspace.jobs.stream("a", "A", lambda _: next(iter(())), print, lambda: ended.append(True))
    with pytest.raises(StopIteration):
        settle(workspace)
    assert (ended, workspace.messages) == ([True], [])
