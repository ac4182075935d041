"""w2vgui stability CORPUS... --word W [--runs 20]"""

import argparse
from typing import Any

from w2vgui.analysis.stability import RUNS, TOP, Stability
from w2vgui.api.experiments import stability
from w2vgui.api.model import Model
from w2vgui.api.uses import stand_in
from w2vgui.cli.flags import add_count, add_json, add_scheduler, add_training_flags, chosen_settings
from w2vgui.cli.inputs import add_moved_corpus, add_rank, model_or_corpus
from w2vgui.cli.output import print_records, progress_bar, remark
from w2vgui.core.errors import W2VError
from w2vgui.core.train_settings import TrainSettings
from w2vgui.experiments.stability import check_stability_runs
from w2vgui.vectors.embedding import Embedding
from w2vgui.vectors.query import terms_of


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths", nargs="+", metavar="SOURCE", help="a corpus, or a project with its corpus and settings"
    )
    parser.add_argument(
        "--word",
        action="append",
        required=True,
        metavar="W",
        help="a word or a sum such as 'a - b + c'; repeatable",
    )
    parser.add_argument(
        "--runs", type=int, default=RUNS, metavar="N", help=f"how many times to train (default: {RUNS})"
    )
    add_count(parser, "how many neighbours to judge", TOP)
    parser.add_argument(
        "--axis", help="give each word's interval on an axis such as 'she - he', not its neighbours"
    )
    add_rank(parser)
    add_moved_corpus(parser)
    add_scheduler(parser)
    add_json(parser)
    add_training_flags(parser)


def run(args: argparse.Namespace) -> None:
    check_stability_runs(args.runs)
    choices = chosen_settings(args, TrainSettings)
    source = model_or_corpus(args, args.paths, sections=True)
    _check_words(stand_in(source, **choices).embedding, args.word, args.axis)
    project = source.project if isinstance(source, Model) else None
    with progress_bar() as progress:
        result = stability(source, args.runs, scheduler=args.scheduler, progress=progress, **choices)
    if isinstance(source, Model) and source.project is not project:  # it now keeps this check
        _save(source)
    records = (
        _on_axis(result, args.word, args.axis)
        if args.axis
        else _neighbours(result, args.word, args.n, args.rank)
    )
    if not records:
        raise W2VError(f"No run could answer for {', '.join(args.word)}.")
    print_records(records, args.json)
    remark(f"{result.summary}. Low and high bound a 90% interval around the model's cosine.")


def _save(model: Model) -> None:
    assert model.path
    try:
        model.save(model.path)
        remark(f"The check is saved in {model.name}.")
    except W2VError as error:
        remark(f"The check was not saved. {error}")


def _check_words(known: Embedding, words: list[str], axis: str | None) -> None:
    if axis:
        for word in words:
            known.id_of(word)
    for text in [axis] if axis else words:
        terms_of(known, text)


def _neighbours(result: Stability, words: list[str], n: int, rank: str) -> list[dict[str, Any]]:
    return [
        {"word": word, "neighbour": row.word, "share": row.share, "low": row.low, "high": row.high}
        | {"verdict": "shaky" if row.shaky else "stable"}
        for word in words
        for row in result.neighbours(word, n, rank=rank)
    ]


def _on_axis(result: Stability, words: list[str], axis: str) -> list[dict[str, Any]]:
    lows, highs = result.axis_intervals(words, axis)
    rows = zip(words, lows.tolist(), highs.tolist(), strict=True)
    return [{"word": word, "axis": axis, "low": low, "high": high} for word, low, high in rows]
