"""How the training stands, in one line."""

from w2vgui.training.snapshot import Status
from w2vgui.workspace.base.training_worker import FULL_SPEED, PACED_SECONDS
from w2vgui.workspace.workspace import Workspace


def training_summary(workspace: Workspace) -> str:
    training, snapshot, latest = workspace.training, workspace.snapshot, workspace.latest
    status = training.status
    if training.is_preparing:
        return "Getting ready to train…"
    if latest is None:
        return "Ready to train." if workspace.corpus else "Open a corpus to begin."
    size = f"{len(latest):,} words × {latest.dim} dimensions"
    if snapshot is None or status is None:
        return f"Imported vectors: {size}"
    speed = [f"{status.words_per_second / 1e6:.3g} million words/s"] if status.words_per_second else []
    if training.is_idle:
        verb = "Trained in" if status.finished else f"Stopped at {status.share:.0%} after"
        held_out = [f"{status.held_out_words:,} words held out"] if status.held_out_words else []
        return "  ·  ".join([f"{verb} {duration(status.seconds)}", *speed, size, *held_out])
    epochs = snapshot.settings.epochs
    epoch = f"Epoch {min(int(status.share * epochs) + 1, epochs)} of {epochs}"
    ending = "paused" if training.is_paused else _time_left(status, training.pace)
    return "  ·  ".join([epoch, f"true training time {duration(status.seconds)}", *speed, ending])


def _time_left(status: Status, speed: float) -> str:
    unpaced = status.seconds / status.share if status.step else 0.0
    paced = 0.0 if speed == FULL_SPEED else PACED_SECONDS / speed
    left = f"{duration(max(1, round(max(paced, unpaced) * (1 - status.share))))} left"
    return f"slowed down for watching, {left}" if paced > unpaced else left


def duration(seconds: float) -> str:
    if seconds >= 3600:
        return f"{seconds // 3600:.0f} h {seconds % 3600 // 60:.0f} min"
    if seconds >= 60:
        return f"{seconds // 60:.0f} min {int(seconds % 60)} s"
    return f"{seconds} s" if isinstance(seconds, int) else f"{seconds:.{2 if seconds < 10 else 1}f} s"
