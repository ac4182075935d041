import math

import numba
import numpy as np
import pytest

from w2vgui.compiled import pipeline
from w2vgui.compiled.jit import inner


def compiled(function, **options):
    return numba.njit(pipeline_class=pipeline.Pipeline, **{"_nrt": False} | options)(function)


@inner
def doubled(x):
    return 2 * x


@inner
def extremes(a, b, c):
    return min(a, b), max(a, b, doubled(c))


def through_two_parts(a, b, c):
    return extremes(a, b, c)


@pytest.mark.parametrize("newest_checked", [(99, 0), (0, 0)], ids=["known Numba", "later Numba"])
def test_min_and_max_answer_as_in_python(monkeypatch, newest_checked):
    monkeypatch.setattr(pipeline, "_NEWEST_CHECKED", newest_checked)
    fast = compiled(through_two_parts)
    large = np.uint64(2**63), np.uint64(1), np.uint64(1)
    for numbers in (3, -4, 1), (1, 2.5, np.int32(2)), (math.nan, 1.0, 2.0), (1.5, math.nan, 0.0), large:
        np.testing.assert_equal(fast(*numbers), through_two_parts(*numbers))


def test_a_later_numba_takes_all_its_own_steps(monkeypatch):
    def steps():
        fast = compiled(lambda x: x + 1)
        assert fast(1) == 2
        return " ".join(*fast.get_metadata(fast.signatures[0])["pipeline_times"].values())

    monkeypatch.setattr(pipeline, "_NEWEST_CHECKED", numba.version_info.short)
    assert "rewrites" not in steps()
    monkeypatch.setattr(pipeline, "_NEWEST_CHECKED", (0, 0))
    assert "rewrites" in steps()


def test_a_kernel_that_allocates_keeps_no_hold_on_its_arrays():
    def with_scratch(size):
        scratch = np.zeros(size)
        scratch[0] = 1
        return scratch

    assert compiled(with_scratch, _nrt=True)(3).base.refcount == 1
