"""Writes a model's vectors for another tool."""

import argparse

from w2vgui.cli.inputs import add_model, model_from
from w2vgui.cli.output import progress_bar, remark
from w2vgui.formats.writing import FORMATS


def configure(parser: argparse.ArgumentParser) -> None:
    add_model(parser)
    parser.add_argument("output", metavar="OUT", help="the file to write; .gz, .bz2 or .xz compresses it")
    # The other commands need -o, so a hand that is used to it may put it before OUT.
    parser.add_argument("-o", action="store_true", help=argparse.SUPPRESS)
    parser.add_argument(
        "--format",
        choices=FORMATS,
        help="default: by OUT's ending (.bin, .tsv, .npz, .csv), else word2vec-text",
    )


def run(args: argparse.Namespace) -> None:
    model = model_from(args.model)
    with progress_bar() as progress:
        written = model.export(args.output, args.format, progress=progress)
    remark(f"Wrote {len(model):,} vectors to {' and '.join(map(str, written))}.")
