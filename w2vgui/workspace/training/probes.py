"""Pinned queries, and the measuring of a training as it runs."""

from collections.abc import Callable
from functools import partial
from typing import Any

from psygnal import Signal

from w2vgui.analysis.probes import Probe, Reading, Track
from w2vgui.core.errors import W2VError
from w2vgui.core.progress import Progress
from w2vgui.core.throttle import Throttle
from w2vgui.project.sections import PROBES
from w2vgui.training.snapshot import Snapshot
from w2vgui.vectors.embedding import Embedding
from w2vgui.workspace.training.moments import Moment, epoch_of
from w2vgui.workspace.training.timeline import Timeline
from w2vgui.workspace.workspace import Workspace

_MEASURING_SHARE = 0.1  # of the time, while a training runs
MAX_PROBES = 12


class Follower:
    """Snapshots that arrive while it works or rests are skipped, but the last is always measured.

    `measure` runs on a worker, so it holds only what will not change. All else is for the window's thread.
    """

    def __init__(self, workspace: Workspace, key: str, done: Callable[[Snapshot, Any], None]) -> None:
        self._workspace, self._key, self._done = workspace, key, done
        self.follow(None)
        workspace.snapshot_changed.connect(self.poll)

    def follow(self, measure: Callable[[Embedding, Progress], Any] | None) -> None:
        """Drops the measurement in hand, so that the latest snapshot is measured afresh."""
        self._workspace.jobs.cancel(self._key)
        self._measure, self._throttle = measure, Throttle(share=_MEASURING_SHARE)
        self._measured: int | None = None  # the step
        self.poll()

    def poll(self) -> None:
        measure, throttle = self._measure, self._throttle
        snapshot, jobs = self._workspace.snapshot, self._workspace.jobs
        if not (measure and snapshot) or snapshot.status.step == self._measured or jobs.running(self._key):
            return
        is_training = self._workspace.training.is_running and not snapshot.status.finished
        if is_training and not throttle.is_due:
            return
        self._measured = snapshot.status.step

        def work(progress: Progress) -> Any:
            with throttle.turn():
                return measure(snapshot.embedding, progress)

        def finish(result: Any) -> None:
            self._done(snapshot, result)
            self.poll()

        jobs.start(self._key, None, work, finish)


class Probes:
    """Pins outlast a training, so that the next one is followed from its first step."""

    SECTION = PROBES
    changed = Signal()  # the pins
    measured = Signal()  # their curves

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._timeline = workspace.part(Timeline)
        self.tracks: dict[Probe, Track] = {}
        self._follower = Follower(workspace, "probes", self._add_readings)
        workspace.model_replaced.connect(self._start_afresh)

    @property
    def pinned(self) -> list[str]:
        return [probe.text for probe in self.tracks]

    @property
    def words(self) -> list[str]:
        return list(dict.fromkeys(word for probe in self.tracks for word in probe.words))

    def pin(self, text: str) -> None:
        """Raises W2VError if `text` can't be a probe. Its curve so far is worked out from the timeline."""
        workspace, latest = self._workspace, self._workspace.latest
        if text in self.pinned:
            return
        if latest is None or workspace.snapshot is None:
            raise W2VError("A probe follows a training. Open a corpus and press Train first.")
        if len(self.tracks) >= MAX_PROBES:
            raise W2VError(f"At most {MAX_PROBES} probes can be pinned. Unpin one first.")
        options, is_idle = workspace.selection.options, workspace.training.is_idle
        probe = Probe.of(
            latest,
            text,
            follow_best=is_idle,
            within=options.within,
            min_count=options.min_count,
            rank=options.rank,
        )
        track = self.tracks[probe] = Track(probe.name, probe.measure)
        past = self._timeline.past
        workspace.jobs.start(
            _history_key(probe),
            None,
            lambda progress: _history(probe, past, latest, progress),
            lambda history: self._add_history(track, history),
        )
        self._pins_changed()
        workspace.touch()

    def unpin(self, text: str) -> None:
        self.tracks = {probe: track for probe, track in self.tracks.items() if probe.text != text}
        self._pins_changed()
        self._workspace.touch()

    def poll(self) -> None:
        self._follower.poll()

    def saved(self) -> dict[Probe, Track] | None:
        return {probe: track.copy() for probe, track in self.tracks.items()} or None

    def restore(self, tracks: dict[Probe, Track] | None) -> None:
        self.tracks = dict(tracks or {})
        self._pins_changed()

    def _start_afresh(self) -> None:
        for probe in self.tracks:
            self._workspace.jobs.cancel(_history_key(probe))
        is_training = not self._workspace.training.is_idle
        self.tracks = {probe: Track(probe.name, probe.measure) for probe in self.tracks if is_training}
        self._pins_changed()

    def _pins_changed(self) -> None:
        self._timeline.pinned = self.words
        self._follower.follow(partial(_read_all, tuple(self.tracks)) if self.tracks else None)
        self.changed.emit()

    def _add_readings(self, snapshot: Snapshot, readings: dict[Probe, Reading]) -> None:
        for probe, reading in readings.items():
            self.tracks[probe].add(epoch_of(snapshot), reading.value)
        words = [word for reading in readings.values() for word in reading.words]
        self._timeline.keep(words, snapshot.status.step, snapshot.embedding)
        self.measured.emit()

    def _add_history(self, track: Track, history: Track) -> None:
        track.epochs[:0], track.values[:0], track.partial = history.epochs, history.values, history.partial
        self.measured.emit()


def _read_all(probes: tuple[Probe, ...], embedding: Embedding, _: Progress) -> dict[Probe, Reading]:
    return {probe: reading for probe in probes if (reading := probe.read(embedding))}


def _history_key(probe: Probe) -> str:
    return f"history of {probe.text}"


def _history(probe: Probe, past: list[Moment], latest: Embedding, progress: Progress) -> Track:
    track = Track(probe.name, probe.measure)
    for done, moment in enumerate(past):
        progress("Reading the timeline", done / len(past))
        if reading := probe.read(moment.embedding(latest)):
            track.add(moment.epoch, reading.value)
            if len(moment.ids) < len(latest) and not probe.is_pair:
                track.partial = len(track.values)
    return track
