"""Command-line flags made from the settings, for reading a corpus and for many trainings."""

import argparse
from collections.abc import Collection, Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from w2vgui.cli.output import print_json, print_rows, progress_bar, remark
from w2vgui.core.fields import describe
from w2vgui.core.read_settings import ReadSettings
from w2vgui.core.train_settings import TrainSettings
from w2vgui.project.project import CorpusLink, reading_like

if TYPE_CHECKING:
    from w2vgui.corpus.corpus import Corpus

_SKIPPED_SHOWN = 20


def add_settings(
    parser: argparse.ArgumentParser, settings_type: type, title: str, only: Collection[str] = ()
) -> None:
    group = parser.add_argument_group(title)
    for setting in describe(settings_type).values():
        if only and setting.name not in only:
            continue
        default = "automatic" if setting.default is None else setting.default
        text = (setting.help + (f" (default: {default})" if default else "")).replace("%", "%%")
        if setting.kind is bool:
            group.add_argument(setting.flag, action=argparse.BooleanOptionalAction, help=text)
        elif setting.kind is tuple:
            group.add_argument(setting.flag, action="append", metavar="TEXT", help=text)
        else:
            value = "|".join(setting.choices) or {int: "N", float: "X", str: "TEXT"}[setting.kind]
            group.add_argument(setting.flag, metavar=value, help=text)


def chosen_settings(args: argparse.Namespace, settings_type: type) -> dict[str, Any]:
    """The settings that the user gave, checked."""
    return {
        name: setting.parsed(value) if isinstance(value, str) else setting.checked(value)
        for name, setting in describe(settings_type).items()
        if (value := getattr(args, name, None)) is not None
    }


def add_corpus_flags(parser: argparse.ArgumentParser) -> None:
    add_settings(parser, ReadSettings, "reading")
    parser.add_argument(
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


def add_experiment_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--scheduler", metavar="ADDRESS", help="train on the Dask cluster at this address (default: here)"
    )
    parser.add_argument("--json", action="store_true", help="print JSON")
    add_corpus_flags(parser)
    add_settings(parser, TrainSettings, "training")


def print_records(records: Iterable[dict[str, Any]], as_json: bool) -> None:
    """A value that is missing is null in JSON, and an empty cell otherwise."""
    rows = [{name: value if value == value else None for name, value in row.items()} for row in records]
    if as_json:
        print_json(rows)
    elif rows:
        print_rows(list(rows[0]), ([*map(_cell, row.items())] for row in rows))


def _cell(item: tuple[str, Any]) -> Any:
    name, value = item
    if name in describe(TrainSettings):
        return str(value)  # in full, since four decimals would show a thinning of 1e-05 as zero
    return "" if value is None else value
