"""The one way in which this program compiles a function."""

import ast
import gc
import hashlib
import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from importlib.util import resolve_name
from pathlib import Path
from typing import Any

import llvmlite
import numba
import platformdirs
from numba.core import compiler, registry

from w2vgui.compiled.pipeline import Part, Pipeline, define_call, load_without_compiler
from w2vgui.core.files import try_writing_in

_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False}
_DECORATING = threading.Lock()  # the window imports kernels on several threads at once


def kernel(function: Callable[..., Any] | None = None, **options: Any) -> Any:
    """`numba.njit`, without the GIL, and cached on disk wherever the user may write.

    Python makes its arrays, unless it is given `_nrt=True`, with which it takes longer to compile.
    """
    if function is None:
        return lambda function: kernel(function, **options)
    folder = _cache_folder(function.__module__)
    # Numba reads the folder as it decorates, so other users of Numba keep their own.
    config: Any = numba.config
    with _DECORATING:
        theirs, config.CACHE_DIR = config.CACHE_DIR, folder
        try:
            compiled = numba.njit(cache=bool(folder), pipeline_class=Pipeline, **_OPTIONS | options)(function)
        finally:
            config.CACHE_DIR = theirs
    if folder:
        load_without_compiler(compiled._cache)
    compiled.compile = _collector_paused()(compiled.compile)
    return compiled


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Looking for cycles would take a tenth of the time of compiling."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def inner(function: Callable[..., Any]) -> Any:
    """A part of a kernel. It allocates nothing, and Python can't call it.

    Numba's own `register_jitable` would optimise it and make machine code, alone and again in each caller.
    """

    @cache
    def translated(*arguments: Any) -> Any:
        target = registry.cpu_target
        flags: Any = compiler.Flags()
        flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
        flags.error_model = "numpy"
        contexts = target.typing_context, target.target_context
        library = Part(target.target_context.codegen(), function.__name__)
        return compiler.compile_extra(*contexts, function, arguments, None, flags, {}, library, Pipeline)

    def call(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        part = translated(*signature.args)
        context.add_linking_libs([part.library, *part.library.needs])
        return context.call_internal(builder, part.fndesc, signature, values)

    define_call(function, lambda *arguments: translated(*arguments).signature, call)
    return function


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
        if name.partition(".")[0] != program:
            continue
        stem = root.joinpath(*name.split("."))
        for path in {stem.with_suffix(".py"), stem / "__init__.py"} - found:
            if path.is_file():
                found.add(path)
                # Of what this file imports, only the pipeline shapes compiled code.
                waiting += [Pipeline.__module__] if name == __name__ else _imports(path, root)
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
