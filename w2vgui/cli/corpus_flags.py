"""The flags that every command which reads a corpus shares."""

import argparse
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from w2vgui.cli.flags import add_settings, chosen_settings
from w2vgui.cli.output import progress_bar, remark
from w2vgui.core.fields import describe
from w2vgui.core.read_settings import ReadSettings
from w2vgui.project.project import CorpusLink, reading_like

if TYPE_CHECKING:
    from w2vgui.corpus.corpus import Corpus

_SKIPPED_SHOWN = 20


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
