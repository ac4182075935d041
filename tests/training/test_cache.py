import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numba

from w2vgui.compiled.jit import kernel
from w2vgui.projection.dots import draw_dots
from w2vgui.training.kernel.rounds import work


def test_kernels_made_on_two_threads_keep_to_their_own_folders(monkeypatch):
    def slow_njit(njit=numba.njit, **options):
        time.sleep(0.05)
        return njit(**options)

    monkeypatch.setattr(numba, "njit", slow_njit)
    with ThreadPoolExecutor(2) as pool:
        made = list(pool.map(kernel, [work.py_func, draw_dots.py_func]))
    folders = [Path(compiled.stats.cache_path).parent.name for compiled in made]
    assert [folder.partition("-")[0] for folder in folders] == ["kernel", "projection"]
