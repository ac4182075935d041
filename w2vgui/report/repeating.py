"""The command that repeats a run, and how closely it does."""

import os
import shlex
from collections.abc import Iterator
from itertools import takewhile
from pathlib import PurePosixPath, PureWindowsPath
from typing import Any

from w2vgui.core.fields import describe
from w2vgui.project.project import CorpusLink
from w2vgui.training.snapshot import Snapshot

STAND_IN = "TEXT.txt"  # for a corpus that came from no file


def repeat_command(snapshot: Snapshot, link: CorpusLink | None, *, windows: bool = os.name == "nt") -> str:
    """For a POSIX shell, or for PowerShell on Windows. It names every setting that depends on the corpus."""
    reading = _flags(link.settings, changed_only=True) if link else ()
    words = [*(_files(link) or [STAND_IN]), *reading, *_flags(snapshot.settings), "-o", "repeat.w2v"]
    return " ".join(["w2vgui train", *map(_for_powershell if windows else shlex.quote, words)])


def how_it_repeats(snapshot: Snapshot, link: CorpusLink | None) -> str:
    status = snapshot.status
    if status.continued:
        return (
            "This command does not repeat the run exactly: the model was trained further from an earlier "
            "one. Add --from with that model's file to start where this run did."
        )
    if not status.finished:
        return (
            f"This command does not repeat the run exactly: the run was stopped at {status.share:.0%}, "
            "and the command trains to the end."
        )
    if not _files(link):
        return (
            "This command can't be said to repeat the run exactly, because the text came from no file. "
            f"Save the text and put its name in place of {STAND_IN}."
        )
    return (
        "This command repeats the run exactly, given the same text, the same versions and the same kind of "
        "processor. Run it in the folder that holds the corpus."
    )


def _files(link: CorpusLink | None) -> list[str]:
    """From the folder that holds them all, since the path to that would give away the user's name."""
    sources = link.sources if link else ()
    paths = [
        PureWindowsPath(source) if PureWindowsPath(source).drive else PurePosixPath(source)
        for source in sources
    ]
    levels = zip(*(path.parent.parts for path in paths), strict=False)
    shared = len(list(takewhile(lambda folders: len(set(folders)) == 1, levels)))
    names = ["/".join(path.parts[shared:]) if shared else path.name for path in paths]
    return [f"./{name}" if name.startswith("-") else name for name in names]


def _flags(settings: Any, *, changed_only: bool = False) -> Iterator[str]:
    for name, setting in describe(settings.__class__).items():
        value = getattr(settings, name)
        if changed_only and value == setting.default:
            continue
        if setting.kind is bool:
            yield setting.flag if value else f"--no-{setting.flag[2:]}"
            continue
        for text in value if setting.kind is tuple else [str(value)]:
            # Apart from its flag, a value that starts with a dash would be read as another flag.
            yield from [f"{setting.flag}={text}"] if text.startswith("-") else [setting.flag, text]


def _for_powershell(word: str) -> str:
    if word and word.isascii() and all(letter.isalnum() or letter in "-_.:\\/" for letter in word):
        return word
    # PowerShell takes curly quotes for straight ones.
    return "'" + "".join(2 * letter if letter in "'‘’‚‛" else letter for letter in word) + "'"
