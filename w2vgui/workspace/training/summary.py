"""How the training stands, in one line."""

from dataclasses import replace

from w2vgui.training.snapshot import Status
from w2vgui.workspace.base.training_worker import FULL_SPEED, PACED_SECONDS, paced_share
from w2vgui.workspace.workspace import Workspace


def training_summary(workspace: Workspace) -> str:
    training, snapshot, latest = workspace.training, workspace.snapshot, workspace.latest
    status = training.status
    if training.is_preparing:
        return "Getting ready to train…"
    if latest is None:
        return "Ready to train." if workspace.corpus else "Open some text, or a sample, to begin."
    size = f"{len(latest):,} words × {latest.dim} dimensions"
    if snapshot is None or status is None:
        return f"Imported vectors: {size}"
    speed = [f"{status.words_per_second / 1e6:.3g} million words/s"] if status.words_per_second else []
    if training.is_idle:
        verb = "Trained in" if status.finished else f"Stopped at {status.share:.0%} after"
        held_out = [f"{status.held_out_words:,} words held out"] if status.held_out_words else []
        blended = [f"{status.joined} runs blended"] if status.joined > 1 else []
        return "  ·  ".join([f"{verb} {duration(status.seconds)}", *blended, *speed, size, *held_out])
    epochs = snapshot.settings.epochs
    words = len(workspace.corpus.tokens) * epochs * status.runs if workspace.corpus else 0
    ending = "paused" if training.is_paused else _time_left(status, words, training.pace)
    return "  ·  ".join(
        [_stage(status, epochs), f"true training time {duration(status.seconds)}", *speed, ending]
    )


def share_done(status: Status, speed: float) -> float:
    """Of the time that a training will take. Slowed down, a blend spends most of it on the first run."""
    return status.share if speed == FULL_SPEED else paced_share(status) / _paced_end(status)


def _paced_end(status: Status) -> float:
    return paced_share(replace(status, step=status.steps))


def _stage(status: Status, epochs: int) -> str:
    if status.runs > 1 and status.joined:
        return f"Blending: {status.joined} of {status.runs} runs"
    epoch = f"{min(int(status.first_run_share * epochs) + 1, epochs)} of {epochs}"
    return f"Run 1 of {status.runs}, epoch {epoch}" if status.runs > 1 else f"Epoch {epoch}"


def _time_left(status: Status, words: int, speed: float) -> str:
    """By the `words` that all the runs will read, since several runs are at work at once."""
    unpaced = max(words - status.words, 0) / status.words_per_second if status.words_per_second else 0.0
    paced = PACED_SECONDS / speed * (_paced_end(status) - paced_share(status))
    left = f"{duration(max(1, round(max(paced, unpaced))))} left"
    return f"slowed down for watching, {left}" if paced > unpaced else left


def duration(seconds: float) -> str:
    if seconds >= 3600:
        return f"{seconds // 3600:.0f} h {seconds % 3600 // 60:.0f} min"
    if seconds >= 60:
        return f"{seconds // 60:.0f} min {int(seconds % 60)} s"
    return f"{seconds} s" if isinstance(seconds, int) else f"{seconds:.{2 if seconds < 10 else 1}f} s"
