"""w2vgui sweep CORPUS... --set dim=50,100 --set window=2,5 [--scheduler ADDRESS]"""

import argparse

from w2vgui.api.evaluation import built_in_benchmarks, read_benchmarks
from w2vgui.api.experiments import model_of, sweep
from w2vgui.cli.flags import add_json, add_scheduler, add_training_flags, chosen_settings, corpus_from
from w2vgui.cli.output import print_records, progress_bar, remark
from w2vgui.core.errors import W2VError
from w2vgui.core.picture_paths import FIGURES, check_picture_path
from w2vgui.core.train_settings import TrainSettings
from w2vgui.experiments.runs import RunTable, measure_among
from w2vgui.experiments.sweep import parse_grid
from w2vgui.project.run import LOSSES


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="+", metavar="CORPUS", help="files, folders or archives; - is standard input")
    add(
        "--set",
        action="append",
        required=True,
        metavar="NAME=A,B",
        help="a setting and its values; repeatable",
    )
    add(
        "--benchmark", action="append", metavar="FILE", help="score on this file (default: the built-in sets)"
    )
    add(
        "--sort",
        metavar="MEASURE",
        help="best first, by part of a benchmark's name, 'held-out loss', loss or seconds",
    )
    add(
        "-o",
        "--output",
        metavar="OUT.w2v",
        help="save a project that lists every run, and opens on the first row",
    )
    add("--plot", metavar="OUT", help="draw the measure against the first setting, as .png or .svg")
    add_scheduler(parser)
    add_json(parser)
    add_training_flags(parser)


def run(args: argparse.Namespace) -> None:
    grid, choices = parse_grid(args.set), chosen_settings(args, TrainSettings)
    benchmarks = read_benchmarks(args.benchmark or built_in_benchmarks())
    if args.sort:
        measure_among([*(each.name for each in benchmarks), *LOSSES, "seconds"], args.sort)
    if args.plot:
        check_picture_path(args.plot, (), FIGURES)
    corpus = corpus_from(args, args.paths)
    inputs = [*corpus.files, *(args.benchmark or ())]
    if args.plot:
        check_picture_path(args.plot, inputs, FIGURES)
    with progress_bar() as progress:
        table = sweep(
            corpus, grid, benchmarks=benchmarks, scheduler=args.scheduler, progress=progress, **choices
        )
    if not table.measures:
        raise W2VError(f"Every run failed. {table.runs[0].problem}")
    by = _usable_order(table, args.sort)
    records = table.records(by)
    if not args.json:  # in full, since four decimals would show a thinning of 1e-05 as zero
        records = [row | {name: str(row[name]) for name in table.varied} for row in records]
    print_records(records, args.json)
    for note in table.notes:
        remark(note)
    if args.output:
        first = next(each for each in (table.ranked(by) if by else table) if each.snapshot)
        model_of(first, keeping=table).save(args.output)
    if args.plot:
        from w2vgui.core.figures import save_figure
        from w2vgui.report.experiment_figures import sweep_figure

        save_figure(sweep_figure(table, table.varied[0], by or table.measures[0]), args.plot, inputs)


def _usable_order(table: RunTable, by: str | None) -> str | None:
    """Only the runs can show that a measure is of no use, and that must not cost the user the runs."""
    try:
        return table.measure_called(by) if by else None
    except W2VError as error:
        remark(f"Not sorted by {by}. {error}")
        return None
