import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numba

import w2vgui
from w2vgui.compiled.jit import _sources, kernel
from w2vgui.maps.raster import draw_dots
from w2vgui.training.kernel.rounds import work


def test_kernels_made_on_two_threads_keep_to_their_own_folders(monkeypatch):
    def slow_njit(njit=numba.njit, **options):
        time.sleep(0.05)
        return njit(**options)

    monkeypatch.setattr(numba, "njit", slow_njit)
    with ThreadPoolExecutor(2) as pool:
        made = list(pool.map(kernel, [work.py_func, draw_dots.py_func]))
    folders = [Path(compiled.stats.cache_path).parent.name for compiled in made]
    assert [folder.partition("-")[0] for folder in folders] == ["kernel", "maps"]


def test_the_trainers_cache_depends_on_the_kernel_and_on_nothing_else():
    package = Path(w2vgui.__file__).parent
    folders = Path(work.py_func.__code__.co_filename).parent, package / "compiled"
    plain = "__init__", "aside"  # no compiled code is in them
    expected = {path for folder in folders for path in folder.glob("*.py") if path.stem not in plain}
    assert set(_sources(package.parent, work.py_func.__module__)) == expected


def test_an_edit_to_a_plain_file_of_constants_reaches_cached_code(tmp_path):
    (package := tmp_path / "toy").mkdir()
    (package / "near.py").write_text("from . import far\nSIZE = far.SIZE")
    (package / "main.py").write_text(
        "from w2vgui.compiled.jit import kernel\nfrom toy.near import SIZE\n@kernel\ndef size(): return SIZE"
    )
    code = "from toy.main import size; print(size(), sum(size.stats.cache_hits.values()))"

    def size_and_hits_after(name, text):
        (package / name).write_text(text)
        env = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}
        script = f"import sys; sys.path.append({str(tmp_path)!r}); {code}"
        return subprocess.check_output([sys.executable, "-B", "-c", script], env=env, text=True).split()

    assert size_and_hits_after("far.py", "SIZE = 1") == ["1", "0"]
    assert size_and_hits_after("unused.py", "import numba") == ["1", "1"]
    assert size_and_hits_after("far.py", "SIZE = 2") == ["2", "0"]
