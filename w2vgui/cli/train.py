"""`w2vgui train`: from text to a saved project."""

import argparse
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any

from w2vgui.api.training import snapshot_of
from w2vgui.cli.flags import add_corpus_flags, add_settings, chosen_settings, corpus_from
from w2vgui.cli.inputs import model_from
from w2vgui.cli.output import print_json, progress_bar, remark
from w2vgui.core.errors import W2VError
from w2vgui.core.fields import describe
from w2vgui.core.train_settings import TrainSettings
from w2vgui.corpus.tokens import Tokens
from w2vgui.project.checkpoint import Checkpointer, checkpoint_beside
from w2vgui.project.project import CorpusLink, Project
from w2vgui.project.saving import save_project
from w2vgui.training.defaults import settings_for
from w2vgui.training.rate_check import rate_warning
from w2vgui.training.snapshot import Snapshot, Status


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "corpus", nargs="+", metavar="CORPUS", help="files, folders, archives, or - for stdin"
    )
    parser.add_argument("-o", "--output", required=True, type=Path, metavar="OUT.w2v", help="the project")
    parser.add_argument(
        "--from", dest="start", metavar="MODEL", help="a project or checkpoint to train further"
    )
    parser.add_argument("--json", action="store_true", help="print the summary as JSON")
    add_settings(parser, TrainSettings, "training")
    add_corpus_flags(parser)


def run(args: argparse.Namespace) -> None:
    choices = chosen_settings(args, TrainSettings)
    models = [args.start] if args.start else []
    start, start_link = _start(args.start) if args.start else (None, None)
    corpus = corpus_from(args, args.corpus, like=start_link)
    inputs = [*corpus.files, *models]
    tokens, link = corpus.tokens, CorpusLink.of(corpus)
    checkpointer = Checkpointer(checkpoint_beside(args.output), link, remark)
    del corpus  # its text and the places of its passages are no use to training

    settings = settings_for(tokens, start, choices)
    start = checkpointer.interrupted(tokens, settings, start) or start
    snapshot = _train(tokens, settings, start, checkpointer)
    save_project(Project.trained(snapshot, link), args.output, inputs)
    checkpointer.discard()
    if warning := rate_warning(tokens, snapshot):
        remark(warning)
    summary = _summary(tokens, snapshot, args.output)
    if args.json:
        print_json(summary)
    else:
        print(_in_words(summary))


def _start(path: str) -> tuple[Snapshot, CorpusLink | None]:
    model = model_from(path)
    return snapshot_of(model), model.project.corpus


def _train(
    tokens: Tokens, settings: TrainSettings, start: Snapshot | None, checkpointer: Checkpointer
) -> Snapshot:
    from w2vgui.training import compiling
    from w2vgui.training.trainer import Diverged, train

    with progress_bar() as progress, _deferred_interrupt() as interrupted:

        def wanted(status: Status) -> bool:
            progress("Training", status.share)
            return interrupted.is_set() or checkpointer.due()

        if compiling.needs_compiling():
            progress(compiling.STAGE, 0.0)
        try:
            for snapshot in train(tokens, settings, wanted, start=start):
                if snapshot.status.finished:
                    return snapshot
                is_saved = checkpointer.save(snapshot)
                if interrupted.is_set():
                    if is_saved:
                        remark(f"Saved {checkpointer.path}. Run the same command again to carry on.")
                    break
                del snapshot  # the next one needs its memory
        except Diverged as error:
            if not checkpointer.save(error.snapshot):
                raise
            raise W2VError(f"{error} The last good vectors are in {checkpointer.path}.") from error
    raise KeyboardInterrupt


@contextmanager
def _deferred_interrupt() -> Iterator[threading.Event]:
    """Lets the step finish, so that Ctrl-C leaves a whole checkpoint. A second Ctrl-C acts at once."""
    interrupted = threading.Event()

    def defer(*_: object) -> None:
        interrupted.set()
        signal.signal(signal.SIGINT, usual)

    usual = signal.signal(signal.SIGINT, defer)
    try:
        yield interrupted
    finally:
        signal.signal(signal.SIGINT, usual)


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


def _in_words(summary: dict[str, Any]) -> str:
    plain = [name for name, setting in describe(TrainSettings).items() if not setting.advanced]
    settings = ", ".join(f"{name} {summary['settings'][name]}" for name in plain)
    held_out = "nothing was held out"
    if summary["held_out_loss"] is not None:
        held_out = (
            f"{summary['held_out_loss']:.3f} on {summary['held_out_words']:,} words held out of training"
        )
    return (
        f"Learnt {summary['vocabulary']:,} vectors from {summary['words']:,} words in "
        f"{summary['train_seconds']:.2f} s ({summary['words_per_second']:,.0f} words/s).\n"
        f"Settings: {settings}.\n"
        f"Loss {summary['loss']:.3f}; {held_out}.\n"
        f"Saved {summary['output']}."
    )
