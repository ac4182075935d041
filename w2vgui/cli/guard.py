"""Checks every command's arguments before it runs, so that no command has to remember to.

An argument's part is told by its name in --help: `OUT…` is written, and each of `READ` is read.
"""

import argparse
import os
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from w2vgui.core.errors import W2VError
from w2vgui.core.files import check_output, texts_under
from w2vgui.core.project_signs import PROJECT_SUFFIX

WRITTEN = "OUT"
FINDING = "OUT.ext"  # its ending may name a project, which is added to and so may be an input
READ = ("MODEL", "CORPUS", "SOURCE", "PATH", "FILE")


def check_arguments(parser: argparse.ArgumentParser, args: argparse.Namespace) -> None:
    """What only a model or a corpus can tell, such as a project's text, is checked once that is open."""
    given = list(_arguments(parser, args))
    _check_outputs(given)
    for name, text in given:
        if (
            name in READ
            and text not in ("-", "")
            and not text.startswith("sample:")
            and not os.path.lexists(text)
        ):
            raise W2VError(f"Can't read {text}: no such file or directory.")
        if name == FINDING:
            from w2vgui.api.findings import check_ending

            check_ending(text)
    if getattr(args, "scheduler", None):
        from w2vgui.experiments.dask_cluster import check_scheduler

        check_scheduler(args.scheduler)


def _check_outputs(given: list[tuple[str, str]]) -> None:
    named = [Path("/dev/stdin" if text == "-" else text) for name, text in given if name in READ]
    outputs = [(name, Path(text)) for name, text in given if name.startswith(WRITTEN)]
    targets = [os.path.realpath(path) for _, path in outputs]  # Path.resolve raises on a loop of links
    for (name, path), target in zip(outputs, targets, strict=True):
        if targets.count(target) > 1:
            raise W2VError(f"Can't write {path} twice. Give each output a name of its own.")
        is_added_to = name == FINDING and path.suffix.lower() == PROJECT_SUFFIX
        is_project = is_added_to or name.endswith(PROJECT_SUFFIX)
        inside = (file for folder in named if not is_project for file in texts_under(folder))
        check_output(path, () if is_added_to else chain(named, inside), project=is_project)


def _arguments(parser: argparse.ArgumentParser, args: argparse.Namespace) -> Iterator[tuple[str, str]]:
    for action in parser._actions:  # argparse has no public list of them
        value = getattr(args, action.dest, None)
        for each in value if isinstance(value, list) else [value]:
            if isinstance(each, str | Path):
                yield str(action.metavar or action.dest.upper()), str(each)
