"""Answers one query: neighbours, an analogy, a similarity or the odd one out."""

import argparse

from w2vgui.analysis.word_list import read_words
from w2vgui.cli.flags import add_count, add_json
from w2vgui.cli.inputs import add_model, add_rank, model_from
from w2vgui.cli.output import print_json, print_rows, remark
from w2vgui.core.files import write_csv
from w2vgui.vectors.query import METHODS


def configure(parser: argparse.ArgumentParser) -> None:
    add_model(parser)
    parser.add_argument(
        "query",
        nargs="+",
        metavar="QUERY",
        help='a word, "king - man + woman", "man : king :: woman : ?", "cat, dog" or "red, blue, cat"',
    )
    add_count(parser, "how many answers", 10)
    parser.add_argument("--method", choices=METHODS, default="add", help="3CosAdd (the default) or 3CosMul")
    add_rank(parser)
    parser.add_argument("--within", metavar="FILE", help="search only the words in this file")
    parser.add_argument(
        "--min-count", type=int, default=0, metavar="N", help="search only words seen this often"
    )
    output = parser.add_mutually_exclusive_group()
    add_json(output, "print a list of objects with word and score")
    output.add_argument("-o", "--output", metavar="OUT.csv", help="write the answers as CSV")


def run(args: argparse.Namespace) -> None:
    model = model_from(args.model)
    within = read_words(args.within, model.embedding) if args.within else None
    answer = model.query(
        " ".join(args.query),
        args.n,
        method=args.method,
        within=within,
        min_count=args.min_count,
        rank=args.rank,
    )
    if args.output:
        write_csv(args.output, *answer.table(model.embedding.vocabulary), model.inputs)
    elif args.json:
        more = answer.similarity._asdict() if answer.similarity else {}
        print_json([{"word": word, "score": score, **more} for word, score in answer.hits])
    else:
        print_rows(["word", answer.measure], answer.hits)
    for line in [*answer.details, *answer.notes]:
        remark(line)
