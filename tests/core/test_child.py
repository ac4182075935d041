import multiprocessing

import pytest

from w2vgui.core.child import run_in_child
from w2vgui.core.errors import Cancelled, W2VError
from w2vgui.core.progress import part_of
from w2vgui.maps.layout.methods import project


def test_an_error_crosses_back():
    with pytest.raises(W2VError, match="sideways"):
        run_in_child(project, None, "sideways")


def test_cancelling_leaves_no_process():
    def cancel(stage, share):
        raise Cancelled

    with pytest.raises(Cancelled):
        run_in_child(part_of, 0, 1, progress=cancel)
    assert not multiprocessing.active_children()
