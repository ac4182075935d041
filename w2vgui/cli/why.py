"""w2vgui why SOURCE WORD [OTHER]"""

import argparse
from typing import Any

from w2vgui.analysis.evidence import Prediction, SharedContext, Why
from w2vgui.api import evidence
from w2vgui.api.model import Model
from w2vgui.cli.flags import add_count, add_json, add_settings, chosen_settings
from w2vgui.cli.inputs import add_source, source_from
from w2vgui.cli.output import print_json, print_rows, print_table, remark
from w2vgui.cli.passages import as_record
from w2vgui.core.errors import W2VError
from w2vgui.core.train_settings import TrainSettings


def configure(parser: argparse.ArgumentParser) -> None:
    add_source(parser)
    parser.add_argument("word", metavar="WORD", help="a word of the text")
    parser.add_argument(
        "other",
        nargs="?",
        metavar="OTHER",
        help="without it, list the contexts that the model predicts for WORD",
    )
    add_count(parser, "how many contexts to show", 10)
    add_json(parser)
    add_settings(parser, TrainSettings, "what counts as context for two words", only=("window", "min_count"))


def run(args: argparse.Namespace) -> None:
    choices = chosen_settings(args, TrainSettings)
    source = source_from(args)
    if args.other is not None:
        _print_shared(evidence.why(source, args.word, args.other, args.n, **choices), args.json)
    elif isinstance(source, Model):
        print_table(Prediction._fields, evidence.predicted_contexts(source, args.word, args.n), args.json)
    else:
        raise W2VError(f"{args.source} is a corpus, and only a model predicts. Give two words, or a project.")


def _print_shared(why: Why, as_json: bool) -> None:
    if as_json:
        contexts = list(map(_as_record, why.contexts))
        print_json({"words": why.words, "window": why.window, "notes": why.notes, "contexts": contexts})
        return
    header = [
        "context",
        "score",
        *(f"{what} {word}" for what in ("near", "passage of") for word in why.words),
    ]
    rows = ([c.word, c.score, *c.counts, *(lines[0].text for lines in c.examples)] for c in why.contexts)
    print_rows(header, rows)
    for note in why.notes:
        remark(note)


def _as_record(context: SharedContext) -> dict[str, Any]:
    examples = [list(map(as_record, lines)) for lines in context.examples]
    return vars(context) | {"examples": examples}
