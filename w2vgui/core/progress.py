"""How slow work reports, and how it is cancelled."""

from collections.abc import Callable

# Takes what is being done and the share done, 0 to 1. It may raise Cancelled, so call it often.
Progress = Callable[[str, float], None]


def silent(stage: str, share: float) -> None:
    """The Progress of work that nobody watches."""


def part_of(progress: Progress, start: float, end: float) -> Progress:
    """The Progress of a step that takes its caller from `start` to `end`."""
    return lambda stage, share: progress(stage, start + (end - start) * share)
