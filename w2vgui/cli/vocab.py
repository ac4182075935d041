"""w2vgui vocab: the words of a corpus or a model, with their counts."""

import argparse

from w2vgui.api.model import Model
from w2vgui.cli.flags import add_corpus_flags, add_json, chosen_settings
from w2vgui.cli.inputs import model_or_corpus
from w2vgui.cli.output import print_table, progress_bar, remark
from w2vgui.core.errors import W2VError
from w2vgui.core.train_settings import TrainSettings
from w2vgui.corpus.spellings import likely_scanning_errors
from w2vgui.corpus.summary import frequent_words


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "corpus",
        nargs="+",
        metavar="SOURCE",
        help="a model, or files, folders or archives; - is standard input",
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
    args.phrases = args.list_phrases or args.phrases
    source = model_or_corpus(args, args.corpus)
    if isinstance(source, Model):
        every, phrases = source.embedding.vocabulary, []
    else:
        every, phrases = source.vocabulary, source.phrases
        remark(f"{source.name}: {source.counts_in_words} {source.language_in_words}.")
    vocabulary = frequent_words(every, min_count, source.name) if every.has_counts else every
    header: tuple[str, ...]
    rows: list
    if args.list_phrases:
        header, rows = ("phrase", "count", "score"), phrases
    elif args.suggest_merges:
        if not every.has_counts:
            raise W2VError(f"{source.name} has no counts, by which scanning errors are found.")
        with progress_bar() as progress:
            rows = likely_scanning_errors(every, progress)
        header = ("word", "meant", "count", "meant_count")
    else:
        header, rows = ("word", "count"), list(zip(vocabulary.words, vocabulary.counts.tolist(), strict=True))
    print_table(header, rows, args.json)
