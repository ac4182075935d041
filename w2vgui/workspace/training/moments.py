"""Which moments of a training are kept, and where they fall."""

from w2vgui.training.moments import Moment
from w2vgui.training.snapshot import Snapshot


def epoch_of(snapshot: Snapshot) -> float:
    """In a blend, the count goes on from run to run."""
    return snapshot.settings.epochs * snapshot.status.step / snapshot.status.run_steps


def count_joined(epoch: float, epochs: int) -> int:
    return int(epoch / epochs + 1e-9)


def runs_joined(epoch: float, snapshot: Snapshot) -> str:
    """How far a blend is at this epoch, or nothing while its first run is all that it has."""
    joined = count_joined(epoch, snapshot.settings.epochs)
    return f"{joined} of {snapshot.settings.blend} runs" if joined > 1 else ""


def sampled(moments: list[Moment], count: int) -> list[Moment]:
    """At most `count`, the first and last among them. More are early, when the vectors change most."""
    if len(moments) <= count:
        return moments
    spare = len(moments) - count
    return [moments[i + round(spare * (i / (count - 1)) ** 2)] for i in range(count)]


def thinned(moments: list[Moment], budget: int) -> list[Moment]:
    """Drops the moment that leaves the smallest gap, until the rest fit. The first and last go last."""
    kept, size = [*moments], sum(moment.size for moment in moments)
    while size > budget:
        crowded = min(range(1, len(kept) - 1), key=lambda i: kept[i + 1].step - kept[i - 1].step, default=-1)
        size -= kept.pop(crowded).size
    return kept
