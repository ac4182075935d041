"""The codec of each optional section of a project. Nothing else knows how a section is laid out.

Decoding gives plain data that has been checked against the model, or raises `Damaged`.
"""

import io
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from math import isfinite
from pathlib import Path
from typing import Any, Generic, TypedDict, TypeVar, cast, get_args, get_origin

import msgspec
import numpy as np

from w2vgui.analysis.probes import MEASURES, Probe, Track
from w2vgui.analysis.stability import Replicates, Stability
from w2vgui.core.arrays import Floats, Ints
from w2vgui.core.errors import W2VError
from w2vgui.core.train_settings import TrainSettings
from w2vgui.corpus.tokens import stretches
from w2vgui.findings.finding import Finding
from w2vgui.maps.clusters import MOST_CLUSTERS, Clusters
from w2vgui.maps.frames import LayoutChoice, Still
from w2vgui.maps.layout.methods import MAX_WORDS, METHODS
from w2vgui.maps.sequence import FrameSequence, SavedMap
from w2vgui.project.archive import Reader, write_archive
from w2vgui.project.damage import Damaged, checked, checked_array, expect
from w2vgui.project.project import Project, Section
from w2vgui.project.run import Run
from w2vgui.project.versions import saved_settings
from w2vgui.training.moments import Moment
from w2vgui.vectors.embedding import Embedding

Content = TypeVar("Content")


@dataclass(frozen=True)
class Codec(Generic[Content]):
    name: str
    title: str  # for messages
    encode: Callable[[Content], Section]
    decode: Callable[[Section, Embedding], Content]
    describes_model: bool = True  # if so, it means nothing beside another model

    def content(self, sections: Mapping[str, object]) -> Content | None:
        """None if the section is absent or damaged."""
        found = sections.get(self.name)
        return None if isinstance(found, Section) else cast(Content | None, found)


def encode_plain(content: object) -> Section:
    """For a new section, of dataclasses, collections and arrays. In the JSON, an array is its key."""
    arrays: dict[str, Any] = {}

    def stored(value: Any) -> Any:
        if not isinstance(value, np.ndarray):
            return value.item()
        arrays[key := str(len(arrays))] = value
        return key

    return Section({"content": msgspec.to_builtins(content, enc_hook=stored, str_keys=True)}, arrays)


def decode_plain(section: Section, kind: Any) -> Any:
    """Undoes `encode_plain`, and checks each annotation of `kind`. Shapes and ranges are the caller's."""

    def array(annotation: Any, key: Any) -> Any:
        (number,) = get_args(get_args(annotation)[1])  # as in ndarray[shape, dtype[floating[Any]]]
        found = section.arrays.get(str(key))
        expect(found is not None and np.issubdtype(found.dtype, get_origin(number) or number), "array")
        return found

    return checked(section.data.get("content"), kind, "content", dec_hook=array)


def _entry(section: Section, key: str, kind: Any) -> Any:
    return checked(section.data.get(key), kind, key)


def _array(section: Section, key: str, kind: Any, *shape: int | None) -> Any:
    return checked_array(section.arrays.get(key), key, kind, *shape)


# Word lists


def _encode_lists(named: dict[str, list[str]]) -> Section:
    return Section({"lists": list(named.items())})  # pairs, since a JSON object promises no order


def _decode_lists(section: Section, _: Embedding) -> dict[str, list[str]]:
    return dict(_entry(section, "lists", list[tuple[str, list[str]]]))


# The timeline


def _encode_timeline(moments: Sequence[Moment]) -> Section:
    ids = {f"ids{i}": moment.ids for i, moment in enumerate(moments)}
    vectors = {f"vectors{i}": moment.vectors for i, moment in enumerate(moments)}
    return Section({"moments": [[moment.step, moment.epoch] for moment in moments]}, ids | vectors)


def _decode_timeline(section: Section, model: Embedding) -> Sequence[Moment]:
    moments = []
    for i, (step, epoch) in enumerate(_entry(section, "moments", list[tuple[int, float]])):
        ids = _array(section, f"ids{i}", np.signedinteger, None)
        expect(len(ids) and 0 <= ids.min() <= ids.max() < len(model), "word ids")
        vectors = _array(section, f"vectors{i}", np.floating, len(ids), model.dim)
        moments.append(Moment(step, epoch, ids, vectors))
    return moments


# The curves of the probes, and of the benchmark that was followed


def _encode_probes(tracks: dict[Probe, Track]) -> Section:
    return Section({"probes": list(map(asdict, tracks)), "tracks": list(map(asdict, tracks.values()))})


def _decode_probes(section: Section, _: Embedding) -> dict[Probe, Track]:
    probes = _entry(section, "probes", list[Probe])
    return dict(zip(probes, _tracks(section, len(probes)), strict=True))


def _encode_evaluation(track: Track) -> Section:
    return Section({"tracks": [asdict(track)]})


def _decode_evaluation(section: Section, _: Embedding) -> Track:
    return _tracks(section, 1)[0]


def _tracks(section: Section, count: int) -> list[Track]:
    tracks = _entry(section, "tracks", list[Track])
    expect(len(tracks) == count, "number of curves")
    for track in tracks:
        expect(track.measure in MEASURES and track.partial >= 0, "curve")
        expect(len(track.epochs) == len(track.values), "curve")
        expect(all(map(isfinite, track.epochs + track.values)), "curve")
    return tracks


# The map

_FARTHEST = 1e4  # from the map's centre


class _StillEntry(TypedDict):
    step: int | None
    kept: float | None
    names: list[list[int]]
    guests: dict[str, tuple[float, float]]


class _LayoutEntry(TypedDict):
    method: str
    top: int
    settled: bool
    stills: list[_StillEntry]


def _encode_map(saved: SavedMap) -> Section:
    entries, arrays = [], {}
    for number, sequence in enumerate(saved.sequences):
        choice, last, past = sequence.choice, sequence.frame, sequence.stills
        assert last, "A sequence with no frame is not saved."
        stills: list[tuple[int | None, Still]] = [(None, Still.of(last)), *past.items()]
        arrays[f"points{number}"] = last.points.astype(np.float32)
        arrays[f"past{number}"] = np.array([still.points for still in past.values()], np.float16)
        arrays[f"clusters{number}"] = np.array([still.clusters.labels for _, still in stills], np.int8)
        described = [
            {"step": step, "kept": still.kept, "names": still.clusters.central, "guests": dict(still.guests)}
            for step, still in stills
        ]
        settled = sequence.maturity == 1
        entries.append({"method": choice.method, "top": choice.top, "settled": settled, "stills": described})
    data = {"method": saved.choice.method, "top": saved.choice.top, "colour": saved.colour}
    return Section(data | {"axes": saved.axes, "tracks": entries}, arrays)


def _decode_map(section: Section, model: Embedding) -> SavedMap:
    choice = _choice(_entry(section, "method", str), _entry(section, "top", int))
    entries = _entry(section, "tracks", list[_LayoutEntry])
    sequences = tuple(_sequence(section, number, entry, model) for number, entry in enumerate(entries))
    axes = _entry(section, "axes", tuple[str, str] | None)
    return SavedMap(choice, _entry(section, "colour", str), list(axes) if axes else None, sequences)


def _choice(method: str, top: int) -> LayoutChoice:
    expect(method in METHODS and 1 <= top <= MAX_WORDS, "method or number of words")
    return LayoutChoice(method, top)


def _sequence(section: Section, number: int, entry: dict[str, Any], model: Embedding) -> FrameSequence:
    choice, stills = _choice(entry["method"], entry["top"]), entry["stills"]
    drawn, steps = choice.drawn(model), [still["step"] for still in stills[1:]]
    expect(stills and None not in steps, "steps")
    points = [_array(section, f"points{number}", np.floating, len(drawn), 2)]
    if steps:
        points.extend(_array(section, f"past{number}", np.floating, len(steps), len(drawn), 2))
    labels = _array(section, f"clusters{number}", np.signedinteger, len(stills), len(drawn))
    last, *past = map(_still, stills, points, labels)
    frame = last.frame(drawn, choice.method)
    return FrameSequence(choice, frame, float(entry["settled"]), dict(zip(steps, past, strict=True)))


def _still(data: dict[str, Any], points: Floats, labels: Ints) -> Still:
    """The map's kernels trust their input, so every number is checked."""
    names, guests = data["names"], data["guests"]
    expect(all(np.abs(each).max() < _FARTHEST for each in (points, *guests.values())), "points")
    expect(0 <= labels.min() <= labels.max() < len(names) <= MOST_CLUSTERS, "clusters")
    expect(all(0 <= row < len(points) for rows in names for row in rows), "cluster names")
    places = {word: np.array(point, np.float32) for word, point in guests.items()}
    return Still(points, Clusters(labels, names), data["kept"], places)


# The list of runs. Each run's model is a small project of its own.


class _RunEntry(TypedDict):
    name: str
    settings: dict[str, Any]
    problem: str
    scores: dict[str, float | None]
    answered: dict[str, int]


class _PackedModels(Mapping[str, Ints]):
    """Packs each model only as it is written, so that one at a time is in memory."""

    def __init__(self, runs: Sequence[Run]) -> None:
        self._models = {str(at): (run.snapshot, run.corpus) for at, run in enumerate(runs) if run.snapshot}

    def __iter__(self) -> Iterator[str]:
        return iter(self._models)

    def __len__(self) -> int:
        return len(self._models)

    def __getitem__(self, key: str) -> Ints:
        write_archive(Project.trained(*self._models[key]), {}, file := io.BytesIO())
        return np.frombuffer(file.getbuffer(), np.uint8)


def _encode_runs(runs: Sequence[Run]) -> Section:
    keys = _RunEntry.__annotations__
    entries = [{key: getattr(run, key) for key in keys} | {"settings": asdict(run.settings)} for run in runs]
    return Section({"runs": entries}, _PackedModels(runs))


def _decode_runs(section: Section, _: Embedding) -> Sequence[Run]:
    entries = _entry(section, "runs", list[_RunEntry])
    return [_run(entry, section.arrays.get(str(at))) for at, entry in enumerate(entries)]


def _as_file(packed: Ints) -> io.BytesIO:
    """Copied a part at a time, so that the window's thread can run in between."""
    file, flat = io.BytesIO(), packed.ravel()
    for stretch in stretches(len(flat)):
        file.write(flat[stretch].tobytes())
    file.seek(0)
    return file


def _run(entry: _RunEntry, packed: Ints | None) -> Run:
    name, settings = entry["name"], saved_settings(TrainSettings, entry["settings"])
    try:
        project = None if packed is None else Reader(_as_file(packed), Path(name)).project()
    except (Damaged, W2VError) as error:
        raise Damaged(f"bad model of {name}") from error
    snapshot, corpus = (project.snapshot, project.corpus) if project else (None, None)
    return Run(name, settings, snapshot, corpus, entry["scores"], entry["answered"], entry["problem"])


# Findings


def _encode_findings(findings: list[Finding]) -> Section:
    return encode_plain(
        [
            replace(each, tables=tuple(table.without_own_values() for table in each.tables))
            for each in findings
        ]
    )


def _decode_findings(section: Section, _: Embedding) -> list[Finding]:
    findings = decode_plain(section, list[Finding])
    expect(all(finding.is_sound for finding in findings), "table or chart")
    expect(len({finding.name for finding in findings}) == len(findings), "names")
    return findings


# The stability check


def _encode_stability(check: Stability) -> Section:
    return encode_plain(check.replicates)


def _decode_stability(section: Section, model: Embedding) -> Stability:
    replicates: Replicates = decode_plain(section, Replicates)
    tables, twins = replicates.tables, replicates.twins
    expect(tables and len(twins) <= len(tables) <= replicates.planned, "number of runs")
    expect(all(table.shape == model.vectors.shape for table in tables + twins), "vectors")
    return Stability(model, replicates)


LISTS = Codec("lists", "word lists", _encode_lists, _decode_lists, describes_model=False)
TIMELINE = Codec("timeline", "timeline", _encode_timeline, _decode_timeline)
PROBES: Codec[dict[Probe, Track]] = Codec("probes", "probes", _encode_probes, _decode_probes)
EVALUATION: Codec[Track] = Codec("evaluation", "benchmark curve", _encode_evaluation, _decode_evaluation)
MAP = Codec("map", "map", _encode_map, _decode_map)
RUNS = Codec("runs", "list of runs", _encode_runs, _decode_runs, describes_model=False)
FINDINGS: Codec[list[Finding]] = Codec(
    "findings", "findings", _encode_findings, _decode_findings, describes_model=False
)
STABILITY = Codec("stability", "stability check", _encode_stability, _decode_stability)

_ALL: tuple[Codec[Any], ...] = (LISTS, TIMELINE, PROBES, EVALUATION, MAP, RUNS, STABILITY, FINDINGS)
CODECS = {codec.name: codec for codec in _ALL}
