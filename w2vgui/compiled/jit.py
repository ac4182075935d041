"""The one way in which this program compiles a function."""

import ast
import hashlib
import os
import sys
import threading
from collections.abc import Callable
from functools import cache
from importlib.util import resolve_name
from pathlib import Path
from typing import Any

import llvmlite
import numba
import numba.extending
import platformdirs

from w2vgui.core.files import try_writing_in

_DECORATING = threading.Lock()  # the window imports kernels on several threads at once


def kernel(function: Callable[..., Any] | None = None, **options: Any) -> Any:
    """`numba.njit`, without the GIL, and cached on disk wherever the user may write."""
    if function is None:
        return lambda function: kernel(function, **options)
    folder = _cache_folder(function.__module__)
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
def _cache_folder(module: str) -> str:
    """Named for the module and all that it imports, since Numba misses a change in another file."""
    path = Path(str(sys.modules[module].__file__))
    digest = hashlib.sha256(llvmlite.__version__.encode())
    for source in _sources(path.parents[module.count(".")], module):
        digest.update(source.read_bytes())
    root = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("w2vgui", appauthor=False)
    folder = Path(root, f"{path.parent.name}-{digest.hexdigest()[:12]}")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        try_writing_in(folder)
    except OSError:
        return ""
    return str(folder)


def _sources(root: Path, module: str) -> list[Path]:
    """The module's file, and those of its own program that it imports, directly or through others."""
    found: set[Path] = set()
    waiting, program = [module], module.partition(".")[0]
    while waiting:
        name = waiting.pop()
        stem = root.joinpath(*name.split("."))
        for path in {stem.with_suffix(".py"), stem / "__init__.py"} - found:
            if path.is_file():
                found.add(path)
                if name != __name__:  # nothing that this file imports is compiled
                    waiting += [other for other in _imports(path, root) if other.partition(".")[0] == program]
    return sorted(found)


@cache
def _imports(path: Path, root: Path) -> list[str]:
    """Every name that may be a module. Compiled code sees only globals, so functions aren't searched."""
    names: list[str] = []
    nodes: list[ast.AST] = [ast.parse(path.read_bytes())]
    while nodes:
        node = nodes.pop()
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            package = ".".join(path.relative_to(root).parent.parts)
            origin = resolve_name("." * node.level + (node.module or ""), package)
            names += [origin, *(f"{origin}.{alias.name}" for alias in node.names)]
        elif not isinstance(node, ast.FunctionDef | ast.expr):
            nodes += ast.iter_child_nodes(node)
    return names
