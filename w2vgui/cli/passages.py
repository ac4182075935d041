"""w2vgui passages SOURCE WORD..."""

import argparse
from typing import Any

from w2vgui.analysis.evidence import Matches, Passage
from w2vgui.api import evidence
from w2vgui.api.model import Model
from w2vgui.cli.flags import add_count, add_json, chosen_settings
from w2vgui.cli.inputs import add_source, later_filter, source_from
from w2vgui.cli.output import print_json, print_records, progress_bar, remark
from w2vgui.core.files import check_output, check_promise
from w2vgui.core.train_settings import TrainSettings


def configure(parser: argparse.ArgumentParser) -> None:
    add_source(parser)
    parser.add_argument(
        "words",
        nargs="+",
        metavar="WORD",
        help="a passage matches if it holds any of these words, phrases or wildcards",
    )
    add_count(parser, "how many uses to show", 20)
    parser.add_argument("--documents", action="store_true", help="list or export documents, not passages")
    parser.add_argument("-o", "--output", metavar="OUT.csv", help="export every match, with its source row")
    parser.add_argument("--min-count", metavar="N", default=1, help="pass over rarer words (default: 1)")
    add_json(parser, "print the counts and the results as JSON")


def run(args: argparse.Namespace) -> None:
    min_count = chosen_settings(args, TrainSettings)["min_count"]
    if args.output:
        check_promise(args.output, ".csv", ".txt")
    where = later_filter(args, args.source)
    source = source_from(args)
    if args.output and isinstance(source, Model):
        check_output(args.output, source.inputs)  # before its corpus is read
    found = evidence.matches(source, args.words, min_count=min_count, where=where)
    summary: dict[str, Any] = {
        "words": found.words,
        "uses": len(found.positions),
        "passages": len(found.passages),
        "documents": len(found.documents),
        "notes": found.notes,
    }
    results = []
    if args.output:
        with progress_bar() as progress:
            found.export(args.output, "documents" if args.documents else "passages", progress)
    else:
        results = _documents(found) if args.documents else list(map(as_record, found.concordance(args.n)))
    if args.json:
        print_json(summary | {"results": results})
        return
    print_records(results, as_json=False)
    for line in (found.summary, *found.notes):
        remark(line)


def as_record(line: Passage) -> dict[str, Any]:
    return {"source": line.source, "before": line.before, "word": line.word, "after": line.after}


def _documents(found: Matches) -> list[dict[str, Any]]:
    return [{"source": found.corpus.citation(d), "uses": uses} for d, uses in found.ranked_documents()]
