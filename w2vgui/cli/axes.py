"""`w2vgui axes`"""

import argparse
from pathlib import Path

import w2vgui
from w2vgui.api.maps import DRAWN_SECTIONS, axes
from w2vgui.api.model import Model
from w2vgui.cli.flags import add_json
from w2vgui.cli.inputs import add_model, add_moved_corpus, add_word_flags, inputs_of, model_from, words_from
from w2vgui.cli.output import print_rows, print_table, progress_bar, remark
from w2vgui.core.picture_paths import check_picture_path
from w2vgui.maps.export import save_picture
from w2vgui.project.sections import STABILITY

_MOST_WORDS_READ = 1_000_000  # for a warning alone


def configure(parser: argparse.ArgumentParser) -> None:
    add_model(parser)
    add_word_flags(parser, "the words to place (default: the frequent words that lie farthest out)")
    parser.add_argument("-x", "--x", required=True, metavar="AXIS", help='an expression such as "she - he"')
    parser.add_argument("-y", "--y", default="", metavar="AXIS", help="a second axis")
    parser.add_argument(
        "--runs",
        type=int,
        metavar="N",
        help="add intervals, from N runs on halves of the corpus",
    )
    add_moved_corpus(parser)
    form = parser.add_mutually_exclusive_group()
    form.add_argument("-o", "--output", type=Path, metavar="OUT", help="a .png, .svg or .csv file")
    add_json(form)


def run(args: argparse.Namespace) -> None:
    if args.runs is not None:
        from w2vgui.experiments.stability import check_stability_runs  # late, as only runs need it

        check_stability_runs(args.runs)
    sections = [*(DRAWN_SECTIONS if args.list else ()), *([STABILITY.name] if args.runs else ())]
    model = model_from(args.model, sections, args.moved_corpus)
    if args.output:
        check_picture_path(args.output, inputs_of(args, model))
    plot = axes(model, args.x, args.y, words=words_from(args, model))
    if args.runs is not None:
        with progress_bar() as progress:
            stability = w2vgui.stability(model, runs=args.runs, progress=progress)
        plot = axes(model, args.x, args.y, words=plot.words, stability=stability)
    if args.output:
        save_picture(plot, args.output)
    elif args.json:
        ends = ("", "_low", "_high") if plot.intervals else ("",)
        keys = ["word", *(axis + end for end in ends for axis in "xy"[: len(plot.axes)])]
        print_table(keys, plot.rows, as_json=True)
    else:
        print_rows(plot.header, plot.rows)
    for warning in _warnings(model, plot.axes, is_asked=bool(args.runs or args.moved_corpus)):
        remark(warning)


def _warnings(model: Model, expressions: list[str], is_asked: bool) -> list[str]:
    """Only the text can tell whether an axis mostly separates documents."""
    link = model.project.corpus
    if link is None or link.documents == 1:
        return []
    if link.words > _MOST_WORDS_READ and not is_asked:
        return ["To check that an axis does more than separate documents, give the text with --corpus."]
    from w2vgui.api.concepts import axis_warnings

    with progress_bar() as progress:
        return axis_warnings(model, expressions, progress)
