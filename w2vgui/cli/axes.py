"""`w2vgui axes`"""

import argparse
import math
from pathlib import Path

import w2vgui
from w2vgui.api.concepts import axis_warnings
from w2vgui.api.maps import DRAWN_SECTIONS, axes
from w2vgui.cli.inputs import add_model, add_moved_corpus, add_word_flags, inputs_of, model_from, words_from
from w2vgui.cli.output import print_json, print_rows, progress_bar, remark
from w2vgui.core.picture_paths import check_picture_path
from w2vgui.maps.export import save_picture
from w2vgui.project.sections import STABILITY


def configure(parser: argparse.ArgumentParser) -> None:
    add_model(parser)
    add_word_flags(parser, "the words to place (default: the frequent words that lie farthest out)")
    parser.add_argument("-x", "--x", required=True, metavar="AXIS", help='an expression such as "she - he"')
    parser.add_argument("-y", "--y", default="", metavar="AXIS", help="a second axis")
    parser.add_argument(
        "--runs", type=int, metavar="N", help="add intervals, from N runs on halves of the corpus"
    )
    add_moved_corpus(parser)
    form = parser.add_mutually_exclusive_group()
    form.add_argument("-o", "--output", type=Path, metavar="OUT", help="a .png, .svg or .csv file")
    form.add_argument("--json", action="store_true", help="print JSON")


def run(args: argparse.Namespace) -> None:
    sections = [*(DRAWN_SECTIONS if args.list else ()), *([STABILITY.name] if args.runs else ())]
    model = model_from(args.model, sections, args.moved_corpus)
    if args.output:
        check_picture_path(args.output, inputs_of(args, model))
    plot = axes(model, args.x, args.y, words=words_from(args, model))
    if args.runs is not None:
        with progress_bar() as progress:
            stability = w2vgui.stability(model, runs=args.runs, progress=progress)
        plot = axes(model, args.x, args.y, words=plot.words, stability=stability)
    for warning in axis_warnings(model, plot.axes):
        remark(warning)
    if args.output:
        save_picture(plot, args.output)
    elif args.json:
        ends = ("", "_low", "_high") if plot.intervals else ("",)
        keys = ["word", *(axis + end for end in ends for axis in "xy"[: len(plot.axes)])]
        rows = (
            [None if isinstance(cell, float) and math.isnan(cell) else cell for cell in row]
            for row in plot.rows
        )
        print_json([dict(zip(keys, row, strict=True)) for row in rows])
    else:
        print_rows(plot.header, plot.rows)
