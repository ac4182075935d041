"""w2vgui association MODEL --targets X Y --attributes A B"""

import argparse

from w2vgui.api.association import association
from w2vgui.cli.findings import add_finding_flags, protect_inputs, show_finding
from w2vgui.cli.inputs import add_model, model_from


def configure(parser: argparse.ArgumentParser) -> None:
    add_model(parser)
    for name, example in (("targets", "'rose tulip' 'wasp moth'"), ("attributes", "'joy love' 'pain grief'")):
        parser.add_argument(
            f"--{name}", nargs=2, required=True, metavar="WORDS", help=f"two lists, such as {example}"
        )
    add_finding_flags(parser)


def run(args: argparse.Namespace) -> None:
    model = model_from(args.model)
    protect_inputs(args, model.inputs)
    show_finding(args, association(model, args.targets, args.attributes), model, with_summary=True)
