"""The one way in which this program compiles a function."""

import hashlib
import os
import sys
import threading
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numba
import numba.extending
import platformdirs

from w2vgui.core.files import try_writing_in

_DECORATING = threading.Lock()  # the window imports kernels on several threads at once


def kernel(function: Callable[..., Any] | None = None, **options: Any) -> Any:
    """`numba.njit`, without the GIL, and cached on disk wherever the user may write."""
    if function is None:
        return lambda function: kernel(function, **options)
    folder = _cache_folder(Path(str(sys.modules[function.__module__].__file__)).parent)
    # Numba reads the folder as it decorates, so other users of Numba keep their own.
    config: Any = numba.config
    with _DECORATING:
        theirs, config.CACHE_DIR = config.CACHE_DIR, folder
        try:
            return numba.njit(nogil=True, error_model="numpy", cache=bool(folder), **options)(function)
        finally:
            config.CACHE_DIR = theirs


def inner(function: Callable[..., Any]) -> Any:
    """A part of a kernel. It allocates nothing and Python can't call it, so it compiles sooner."""
    return numba.extending.register_jitable(_nrt=False, error_model="numpy")(function)


def would_compile(compiled: Any) -> bool:
    """Whether a first call would compile, which a child process could do instead, leaving it in the cache."""
    if compiled.signatures or not compiled.stats.cache_path:
        return False
    processor = compiled.targetctx.codegen().magic_tuple()
    # The index reads as empty once it is stale. Numba has no public way to ask.
    return not any(processor in key for key in compiled._cache._cache_file._load_index())


@cache
def _cache_folder(package: Path) -> str:
    """Named for the package's compiled sources, since Numba misses a change in another file."""
    sources = (
        path.read_bytes() for path in sorted({*package.glob("*.py"), *Path(__file__).parent.glob("*.py")})
    )
    digest = hashlib.sha256(b"".join(text for text in sources if b"numba" in text or b".compiled" in text))
    root = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("w2vgui", appauthor=False)
    folder = Path(root, f"{package.name}-{digest.hexdigest()[:12]}")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        try_writing_in(folder)
    except OSError:
        return ""
    return str(folder)
