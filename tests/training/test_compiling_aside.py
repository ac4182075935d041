import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from w2vgui.compiled import aside
from w2vgui.core.errors import Cancelled
from w2vgui.core.progress import silent


def test_a_second_caller_waits_for_the_first_and_may_give_up(monkeypatch):
    children, started, may_end = [], threading.Event(), threading.Event()

    def child(exercise, progress):
        started.set()
        may_end.wait()
        children.append(exercise)

    def cancel(stage, share):
        raise Cancelled

    monkeypatch.setattr(aside, "run_in_child", child)
    monkeypatch.setattr(aside, "would_compile", lambda kernel: not children)
    compile_aside = aside.compiler_aside(print, None, "Compiling")
    with ThreadPoolExecutor(2) as pool:
        first = pool.submit(compile_aside, silent)
        started.wait()
        second = pool.submit(compile_aside, lambda *_: may_end.wait())
        try:
            with pytest.raises(Cancelled):
                compile_aside(cancel)
        finally:
            may_end.set()
        first.result(), second.result()
    assert children == [print]
