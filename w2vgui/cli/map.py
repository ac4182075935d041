"""`w2vgui map`"""

import argparse
from pathlib import Path

from w2vgui.api.maps import DRAWN_SECTIONS, save_graph, save_heat_map, save_map
from w2vgui.cli.inputs import add_model, add_rank, add_word_flags, inputs_of, model_from, words_from
from w2vgui.cli.output import progress_bar, remark
from w2vgui.core.errors import W2VError
from w2vgui.core.picture_paths import check_picture_path
from w2vgui.maps.layout.methods import DEFAULT_WORDS, METHODS
from w2vgui.maps.views.words import COLOURINGS


def configure(parser: argparse.ArgumentParser) -> None:
    add_model(parser)
    add_word_flags(parser, "draw only these words")
    parser.add_argument(
        "-o", "--output", required=True, type=Path, metavar="OUT", help="a .png, .svg or .csv file"
    )
    parser.add_argument(
        "--method", choices=METHODS, default="live", help="how to lay the words out (default: live)"
    )
    parser.add_argument(
        "--top", type=int, metavar="N", help=f"the N most frequent words (default: {DEFAULT_WORDS})"
    )
    parser.add_argument(
        "--query", default="", metavar="TEXT", help="mark its neighbours, or draw its analogy"
    )
    parser.add_argument(
        "--colour",
        "--color",
        choices=COLOURINGS,
        default="cluster",
        help="what colour shows (default: cluster)",
    )
    parser.add_argument(
        "--min-count",
        type=int,
        default=0,
        metavar="N",
        help="with --query or --graph: only words seen this often",
    )
    add_rank(parser)
    other = parser.add_argument_group("in place of the map").add_mutually_exclusive_group()
    other.add_argument("--graph", metavar="WORD", help="the neighbours of WORD, and their neighbours")
    other.add_argument("--heat", action="store_true", help="the cosine of each pair of the given words")


def run(args: argparse.Namespace) -> None:
    check_picture_path(args.output)
    model = model_from(args.model, DRAWN_SECTIONS)
    check_picture_path(args.output, inputs_of(args, model))
    words = words_from(args, model)
    if args.graph is not None:
        save_graph(model, args.output, args.graph, within=words, min_count=args.min_count, rank=args.rank)
    elif args.heat:
        if not words:
            raise W2VError("A heat map needs words: name them, or give --words-from or --list.")
        save_heat_map(model, args.output, words)
    else:
        with progress_bar() as progress:
            look = {
                "query": args.query,
                "colour": args.colour,
                "min_count": args.min_count,
                "rank": args.rank,
            }
            kept = save_map(model, args.output, args.method, args.top, words=words, progress=progress, **look)
        if kept is not None:
            remark(f"The map keeps {kept:.0%} of each word's 10 nearest neighbours.")
