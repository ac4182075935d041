"""The command that repeats a run, and how closely it does."""

import os
import shlex
from collections.abc import Iterator
from pathlib import PurePath, PurePosixPath, PureWindowsPath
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
    folders = _stand_in_folders(link)
    place = (
        f"The corpus lay in {len(folders):,} folders, which it calls folder1, folder2 and so on: copy or "
        "rename them so, side by side, and run it in the folder that holds them."
        if folders
        else "Run it in a folder that holds everything that it names."
    )
    return (
        "This command repeats the run exactly, given the same text, the same versions and the same kind of "
        f"processor. {place}"
    )


def _files(link: CorpusLink | None) -> list[str]:
    """Without any folder above them, whose name may be the user's or a client's."""
    folders = _stand_in_folders(link)
    names = [f"{folders[path.parent]}/{path.name}" if folders else path.name for path in _paths(link)]
    return [f"./{name}" if name.startswith("-") else name for name in names]


def _stand_in_folders(link: CorpusLink | None) -> dict[PurePath, str]:
    """None, unless two sources have the same name and so can't be put in one folder."""
    paths = _paths(link)
    if len({path.name.casefold() for path in paths}) == len(paths):
        return {}
    parents = dict.fromkeys(path.parent for path in paths)
    return {parent: f"folder{number}" for number, parent in enumerate(parents, 1)}


def _paths(link: CorpusLink | None) -> list[PurePath]:
    return [
        PureWindowsPath(source) if PureWindowsPath(source).drive else PurePosixPath(source)
        for source in (link.sources if link else ())
    ]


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
