"""w2vgui vocab: a corpus's words and their counts."""

import argparse

from w2vgui.cli.flags import add_corpus_flags, add_json, chosen_settings, corpus_from
from w2vgui.cli.output import print_table, progress_bar, remark
from w2vgui.core.train_settings import TrainSettings
from w2vgui.corpus.spellings import likely_scanning_errors
from w2vgui.corpus.summary import frequent_words


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "corpus", nargs="+", metavar="CORPUS", help="files, folders or archives; - is standard input"
    )
    parser.add_argument("--min-count", metavar="N", default=1, help="leave out rarer words (default: 1)")
    add_json(parser)
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument("--list-phrases", action="store_true", help="list the phrases, with their scores")
    instead.add_argument(
        "--suggest-merges",
        action="store_true",
        help="list likely scanning errors, in a form for --merge-list",
    )
    add_corpus_flags(parser)
    parser.set_defaults(all_skipped=True)


def run(args: argparse.Namespace) -> None:
    min_count = chosen_settings(args, TrainSettings)["min_count"]
    args.phrases = args.phrases or args.list_phrases
    corpus = corpus_from(args, args.corpus)
    vocabulary = frequent_words(corpus.vocabulary, min_count, corpus.name)
    remark(f"{corpus.name}: {corpus.counts_in_words} {corpus.language_in_words}.")
    header: tuple[str, ...]
    rows: list
    if args.list_phrases:
        header, rows = ("phrase", "count", "score"), corpus.phrases
    elif args.suggest_merges:
        with progress_bar() as progress:
            rows = likely_scanning_errors(corpus.vocabulary, progress)
        header = ("word", "meant", "count", "meant_count")
    else:
        header, rows = ("word", "count"), list(zip(vocabulary.words, vocabulary.counts.tolist(), strict=True))
    print_table(header, rows, args.json)
