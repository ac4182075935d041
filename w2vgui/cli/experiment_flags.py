"""What `stability`, `compare` and `sweep` share."""

import argparse
from collections.abc import Iterable
from typing import Any

from w2vgui.cli.corpus_flags import add_corpus_flags
from w2vgui.cli.flags import add_settings
from w2vgui.cli.output import print_json, print_rows
from w2vgui.core.fields import describe
from w2vgui.core.train_settings import TrainSettings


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
