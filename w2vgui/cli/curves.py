"""w2vgui curves MODEL -o OUT"""

import argparse

from w2vgui.api.report import save_curves
from w2vgui.cli.inputs import model_from
from w2vgui.report.curves import SECTIONS_WITH_TRACKS


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("model", metavar="MODEL", help="a project")
    parser.add_argument("-o", "--output", required=True, metavar="OUT", help="a .png, .svg or .csv file")


def run(args: argparse.Namespace) -> None:
    save_curves(model_from(args.model, SECTIONS_WITH_TRACKS), args.output)
