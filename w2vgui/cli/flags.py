"""Flags that several commands share, most of them made from the settings."""

import argparse
from collections.abc import Collection, Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from w2vgui.cli.output import progress_bar, remark
from w2vgui.core.errors import W2VError
from w2vgui.core.fields import describe
from w2vgui.core.read_settings import ReadSettings
from w2vgui.core.train_settings import TrainSettings
from w2vgui.project.project import CorpusLink, reading_like

if TYPE_CHECKING:
    from w2vgui.corpus.corpus import Corpus

_SKIPPED_SHOWN = 20
_VALUE_NAMES = {
    "column": "COLUMN",
    "metadata": "TABLE",
    "where": "CONDITION",
    "encoding": "NAME",
    "language": "CODE",
    "stop_words": "CODE",
    "drop_word": "WORD",
    "merge": "A=B",
    "not_phrase": "PHRASE",
}


def add_settings(
    parser: argparse.ArgumentParser, settings_type: type, title: str, only: Collection[str] = ()
) -> argparse._ArgumentGroup:
    group = parser.add_argument_group(title)
    for setting in describe(settings_type).values():
        if only and setting.name not in only:
            continue
        default = (
            "automatic" if setting.default is None else "yes" if setting.default is True else setting.default
        )
        repeats = " It may be repeated." if setting.kind is tuple else ""
        text = (setting.help + repeats + (f" (default: {default})" if default else "")).replace("%", "%%")
        value = "|".join(setting.choices) or _VALUE_NAMES.get(setting.name)
        if setting.kind is bool:
            group.add_argument(setting.flag, action=argparse.BooleanOptionalAction, help=text)
        elif setting.kind is tuple:
            group.add_argument(setting.flag, action="append", metavar=value, help=text)
        else:
            value = value or {int: "N", float: "X", str: "TEXT"}[setting.kind]
            group.add_argument(setting.flag, metavar=value, help=text)
    return group


def chosen_settings(args: argparse.Namespace, settings_type: type) -> dict[str, Any]:
    """The settings that the user gave, checked."""
    return {
        name: setting.parsed(value) if isinstance(value, str) else setting.checked(value)
        for name, setting in describe(settings_type).items()
        if (value := getattr(args, name, None)) is not None
    }


def add_corpus_flags(parser: argparse.ArgumentParser) -> None:
    add_settings(parser, ReadSettings, "reading").add_argument(
        "--merge-list", type=Path, metavar="FILE", help="a file of spellings to merge, two words a line"
    )


def read_choices(args: argparse.Namespace) -> dict[str, Any]:
    from w2vgui.corpus.spellings import read_merges

    choices = chosen_settings(args, ReadSettings)
    if args.merge_list:
        choices["merge"] = (*read_merges(args.merge_list), *choices.get("merge", ()))
    return choices


def corpus_from(
    args: argparse.Namespace, paths: Iterable[str | Path], like: CorpusLink | None = None
) -> "Corpus":
    """Reads with a progress bar, and tells on standard error what was left out. `like` is a model's text."""
    from w2vgui.corpus.reading import read_corpus

    given = read_choices(args)
    choices = reading_like(like, given)
    if kept := [
        setting.flag
        for name, setting in describe(ReadSettings).items()
        if like and name not in given and choices[name] != setting.default
    ]:
        remark(f"Reading with the model's own {', '.join(kept)}.")
    with progress_bar() as progress:
        corpus = read_corpus(paths, progress=progress, **choices)
    for note in corpus.notes:
        remark(note)
    shown = None if getattr(args, "all_skipped", False) else _SKIPPED_SHOWN
    for name, reason in corpus.skipped[:shown]:
        remark(f"Skipped {name}: {reason}.")
    if shown and len(corpus.skipped) > shown:
        remark(f"Skipped {len(corpus.skipped) - shown:,} more; `w2vgui vocab` lists them all.")
    return replace(corpus, files=[*corpus.files, args.merge_list]) if args.merge_list else corpus


def add_json(parser: argparse._ActionsContainer, purpose: str = "print JSON") -> None:
    parser.add_argument("--json", action="store_true", help=purpose)


def add_count(parser: argparse.ArgumentParser, purpose: str, default: int | None, least: int = 1) -> None:
    """-n, which is checked before anything is read. Without a `default`, the `purpose` says what it is."""

    def number(text: str) -> int:  # argparse names it in its own message
        if (value := int(text)) < least:
            raise W2VError(f"The number given to -n must be at least {least}, not {value}.")
        return value

    shown = "" if default is None else f" (default: {default})"
    parser.add_argument("-n", type=number, default=default, help=purpose + shown)


def add_grouping(parser: argparse.ArgumentParser, by: str, *, with_unit: bool = True) -> None:
    add = parser.add_argument
    add("--by", metavar="COLUMN", default="", help=by)
    add(
        "--at",
        action="append",
        default=[],
        metavar="X",
        help="a date or number that starts a period; repeatable",
    )
    if with_unit:
        add("--unit", metavar="COLUMN", help="documents that share its value count as one, as a speaker's")


def add_scheduler(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--scheduler",
        metavar="ADDRESS",
        help="make the runs on the Dask cluster at this address (default: here)",
    )


def add_training_flags(parser: argparse.ArgumentParser) -> None:
    add_settings(parser, TrainSettings, "training")
    add_corpus_flags(parser)
