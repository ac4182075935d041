"""w2vgui evaluate MODEL FILE..."""

import argparse
from collections.abc import Iterator
from typing import Any

from w2vgui.analysis.evaluation import Score, built_in
from w2vgui.api.evaluation import evaluate, read_benchmarks
from w2vgui.cli.flags import add_json
from w2vgui.cli.inputs import add_model, model_from
from w2vgui.cli.output import print_json, print_rows, progress_bar, remark


def configure(parser: argparse.ArgumentParser) -> None:
    add_model(parser)
    parser.add_argument(
        "files",
        metavar="FILE",
        nargs="*",
        help="analogy or similarity files (default: the built-in English sets, which are model-labelled)",
    )
    detail = parser.add_mutually_exclusive_group()
    detail.add_argument("--sections", action="store_true", help="a row for each section too")
    detail.add_argument("--mistakes", action="store_true", help="list the mistakes, not the scores")
    parser.add_argument(
        "--encoding",
        metavar="NAME",
        default="",
        help="of the files, such as cp1252 or detect (default: Unicode)",
    )
    add_json(parser, "print JSON, with the sections")


def run(args: argparse.Namespace) -> None:
    benchmarks = read_benchmarks(args.files, args.encoding) or built_in()
    model = model_from(args.model)
    with progress_bar() as progress:
        scores = [evaluate(model, benchmark, progress=progress) for benchmark in benchmarks]
    files = list(zip(args.files or [benchmark.name for benchmark in benchmarks], scores, strict=True))
    for benchmark in benchmarks:
        if benchmark.warning:
            remark(benchmark.warning)
    if args.json:
        print_json([_as_json(file, score, args.mistakes) for file, score in files])
    elif args.mistakes:
        for file, score in files:
            print_rows(["file", *score.mistake_columns], [(file, *mistake) for mistake in score.mistakes])
    else:
        header = ["file", "score", "answered", "total", "measure", *(["section"] if args.sections else [])]
        print_rows(header, [row for file, score in files for row in _rows(file, score, args.sections)])


def _rows(file: str, score: Score, by_section: bool) -> Iterator[list[Any]]:
    parts = [
        ("(all)", score.score, score.answered, score.total),
        *(s for s in score.sections if by_section and s.name),
    ]
    for name, value, answered, total in parts:
        row = [file, "none" if value is None else value, answered, total, score.benchmark.measure]
        yield [*row, name] if by_section else row


def _as_json(file: str, score: Score, with_mistakes: bool) -> dict[str, Any]:
    return {
        "file": file,
        "score": score.score,
        "answered": score.answered,
        "total": score.total,
        "measure": score.benchmark.measure,
        **({"pearson": score.pearson} if score.benchmark.pairs else {}),
        "sections": [section._asdict() for section in score.sections],
        **({"mistakes": [mistake._asdict() for mistake in score.mistakes]} if with_mistakes else {}),
    }
