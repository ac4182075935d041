"""`w2vgui train`: from text to a saved project."""

import argparse
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

from w2vgui.api.training import TrainingPlan, run_unwatched, snapshot_of, trained_project
from w2vgui.cli.flags import add_json, add_training_flags, chosen_settings, corpus_from
from w2vgui.cli.inputs import model_from
from w2vgui.cli.output import print_json, progress_bar, remark
from w2vgui.core.errors import W2VError
from w2vgui.core.fields import describe
from w2vgui.core.train_settings import TrainSettings
from w2vgui.corpus.tokens import Tokens
from w2vgui.findings.finding import Finding
from w2vgui.project.checkpoint import Checkpointer, checkpoint_beside
from w2vgui.project.loading import load_project
from w2vgui.project.project import CorpusLink
from w2vgui.project.saving import revision_at, save_or_keep_both
from w2vgui.project.sections import FINDINGS
from w2vgui.training.snapshot import Snapshot


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "corpus", nargs="+", metavar="CORPUS", help="files, folders or archives; - is standard input"
    )
    parser.add_argument("-o", "--output", required=True, type=Path, metavar="OUT.w2v", help="the project")
    parser.add_argument(
        "--from", dest="start", metavar="MODEL", help="a project or checkpoint to train further"
    )
    add_json(parser, "print the summary as JSON")
    add_training_flags(parser)


def run(args: argparse.Namespace) -> None:
    choices = chosen_settings(args, TrainSettings)
    seen = revision_at(args.output)
    start = model_from(args.start, [FINDINGS.name]) if args.start else None
    before = snapshot_of(start) if start else None
    corpus = corpus_from(args, args.corpus, like=start.project.corpus if start else None)
    inputs = [*corpus.files, *filter(None, [args.start])]
    plan, link = TrainingPlan.of(corpus, before, choices), CorpusLink.of(corpus)
    earlier = [*_findings_at(args.output), *(start.findings if start else ())]
    language, language_in_words = corpus.language, corpus.language_in_words
    del corpus  # its text and the places of its passages are no use to training

    checkpointer = Checkpointer(checkpoint_beside(args.output), link, remark)
    with progress_bar() as progress:
        snapshot = run_unwatched(plan, progress, remark, checkpointer)
    output = save_or_keep_both(trained_project(snapshot, link, earlier), args.output, seen, inputs)
    if output != args.output:
        remark(f"Another program wrote {args.output} during the training, so this model is in {output}.")
    checkpointer.discard()
    summary = _summary(plan.tokens, snapshot, output)
    if args.json:
        print_json(summary | {"language": language})
    else:
        print(_in_words(summary, language_in_words))


def _findings_at(path: Path) -> list[Finding]:
    """Those of the project that is about to be replaced, if there is one that opens."""
    with suppress(W2VError):
        return FINDINGS.content(load_project(path, with_sections=[FINDINGS.name]).sections) or []
    return []


def _summary(tokens: Tokens, snapshot: Snapshot, output: Path) -> dict[str, Any]:
    status = snapshot.status
    return {
        "output": str(output),
        "words": len(tokens),
        "vocabulary": len(snapshot.vocabulary),
        "held_out_words": status.held_out_words,
        "train_seconds": status.seconds,
        "words_per_second": status.words_per_second,
        "loss": float(snapshot.curve.loss[-1]),
        "held_out_loss": next((x for x in snapshot.curve.held_out[-1:].tolist() if x >= 0), None),
        "settings": asdict(snapshot.settings),
    }


def _in_words(summary: dict[str, Any], language: str) -> str:
    plain = [name for name, setting in describe(TrainSettings).items() if not setting.advanced]
    settings = ", ".join(f"{name} {summary['settings'][name]}" for name in plain)
    first = " in the first run" if summary["settings"]["blend"] > 1 else ""
    held_out = "nothing was held out"
    if summary["held_out_loss"] is not None:
        held_out = (
            f"{summary['held_out_loss']:.3f} on {summary['held_out_words']:,} words held out of training"
        )
    return (
        f"Learnt {summary['vocabulary']:,} vectors from {summary['words']:,} words in "
        f"{summary['train_seconds']:.2f} s ({summary['words_per_second']:,.0f} words/s). {language}.\n"
        f"Settings: {settings}.\n"
        f"Loss {summary['loss']:.3f}{first}; {held_out}.\n"
        f"Saved {summary['output']}."
    )
