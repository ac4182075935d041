"""Reads a project file, and trusts nothing in it."""

import io
import json
import zipfile
from collections.abc import Collection
from dataclasses import fields
from pathlib import Path
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from w2vgui import __version__
from w2vgui.core.errors import Cancelled, W2VError
from w2vgui.core.progress import Progress, silent
from w2vgui.core.project_signs import MANIFEST, starts_a_project
from w2vgui.core.read_settings import ReadSettings
from w2vgui.core.train_settings import TrainSettings
from w2vgui.core.vocabulary import Vocabulary
from w2vgui.corpus.digests import FileDigests
from w2vgui.formats.arrays import check_size, read_array
from w2vgui.formats.streams import open_input
from w2vgui.project.layout import FORMAT, VERSION
from w2vgui.project.project import CorpusLink, Project, Section
from w2vgui.project.versions import SavedSnapshot
from w2vgui.training.snapshot import LossCurve, Origin, Snapshot, Status
from w2vgui.vectors.embedding import Embedding
from w2vgui.vectors.rare_words import HashedCounts
from w2vgui.vectors.subwords import Subwords

Sections = bool | Collection[str]  # all, none, or those with these names


def load_project(path: str | Path, progress: Progress = silent, *, with_sections: Sections = True) -> Project:
    """Leave the sections out only if the project won't be saved again: the timeline can be large."""
    with open_input(path) as file:
        return _load(file, Path(path), progress, with_sections)


def project_from_bytes(data: bytes, name: str) -> Project:
    """Undoes `project_bytes`. Messages call it `name`."""
    return _load(io.BytesIO(data), Path(name), silent, with_sections=True)


def _load(file: IO[bytes], path: Path, progress: Progress, with_sections: Sections) -> Project:
    try:
        if not (starts_a_project(file.read(64)) or zipfile.is_zipfile(file)):
            raise W2VError(f"{path} is not a w2vgui project.")
        with zipfile.ZipFile(file) as archive:
            check_size(archive)
            return _Reader(archive, path, progress).project(with_sections)
    except (W2VError, Cancelled):
        raise
    except Exception as error:  # zipfile, json and NumPy each have many ways to object
        cause = error.args[0] if isinstance(error, KeyError) else error
        raise W2VError(f"{path} is damaged or cut short ({cause}). Try another copy of it.") from error


def _expect(holds: object, what: str) -> None:
    if not holds:
        raise ValueError(f"bad {what}")


def _texts(value: Any, what: str) -> list[str]:
    _expect(isinstance(value, list) and all(isinstance(item, str) for item in value), what)
    return list(value)


def _settings(settings_type: type, values: dict[str, Any]) -> Any:
    try:
        return settings_type(**values)
    except W2VError as error:
        raise ValueError(str(error).rstrip(".")) from error


class _Reader:
    def __init__(self, archive: zipfile.ZipFile, path: Path, progress: Progress) -> None:
        self.archive, self.path, self.progress = archive, path, progress
        self.names = set(archive.namelist())
        self.manifest = self._json(MANIFEST)

    def project(self, with_sections: Sections) -> Project:
        self._check_version()
        words = _texts(self._json("words.json"), "list of words")
        _expect(words, "list of words")
        vocabulary = Vocabulary(words, self._array("counts", np.integer, len(words)))
        snapshot = self._snapshot(vocabulary) if "settings" in self.manifest else None
        if snapshot:
            embedding = snapshot.embedding
        else:
            embedding = Embedding(vocabulary, self._table("vectors", len(words), None), self._rare_words())
        listed = self.manifest["sections"]
        wanted = listed if with_sections is True else with_sections or ()
        sections = {name: self._section(name, keys) for name, keys in listed.items() if name in wanted}
        return Project(embedding, snapshot, self._corpus(), _notes_on(snapshot), sections)

    def _check_version(self) -> None:
        if self.manifest.get("format") != FORMAT:
            raise W2VError(f"{self.path} is not a w2vgui project.")
        if self.manifest["version"] > VERSION:
            raise W2VError(
                f"{self.path} was saved by a newer version of w2vgui ({self.manifest.get('written_by')}); "
                f"this is {__version__}. Upgrade w2vgui to open it."
            )

    def _snapshot(self, vocabulary: Vocabulary) -> Snapshot:
        settings, status = (
            _settings(TrainSettings, self.manifest["settings"]),
            Status(**self.manifest["status"]),
        )
        _expect(all(isinstance(value, int | float) for value in vars(status).values()), "status")
        _expect(status.steps > 0 and 0 <= status.step <= status.steps, "status")
        inputs, outputs = (self._table(name, len(vocabulary), settings.dim) for name in ("inputs", "outputs"))
        curves = [self._array(f"curve/{part.name}", np.floating, None) for part in fields(LossCurve)]
        _expect(len(set(map(len, curves))) == 1, "loss curve")
        subwords = None
        if "subwords/ngrams.json" in self.names:
            ngrams = _texts(self._json("subwords/ngrams.json"), "list of subwords")
            subwords = Subwords(ngrams, self._table("subwords/vectors", len(ngrams), settings.dim))
        curve = LossCurve(*curves)
        versions = {name: str(version) for name, version in self.manifest.get("trained_with", {}).items()}
        return SavedSnapshot(
            vocabulary,
            inputs,
            outputs,
            settings,
            status,
            curve,
            self._rare_words(),
            subwords,
            self._origin(status),
            versions=versions,
        )

    def _origin(self, status: Status) -> Origin:
        if origin := self.manifest.get("origin"):
            return Origin(tuple(_texts(origin["texts"], "origin")), str(origin["start"]))
        link = self._corpus()  # version 0.1.0 recorded the last text, but not the model that a run began with
        return Origin((link.fingerprint,) if link else (), "unknown" if status.continued else "")

    def _rare_words(self) -> HashedCounts | None:
        if "rare/hashes.npy" not in self.names:
            return None
        hashes = self._array("rare/hashes", np.uint32, None)
        return HashedCounts(hashes, self._array("rare/counts", np.integer, len(hashes)))

    def _corpus(self) -> CorpusLink | None:
        if not (link := self.manifest.get("corpus")):
            return None
        sources = _texts(link["sources"], "corpus path")
        # A project and its corpus that were moved together still lie the same way to one another.
        folder = self.path.resolve().parent
        moved = [folder / source for source in _texts(link["relative_sources"], "corpus path")]
        if not all(Path(source).exists() for source in sources) and all(path.exists() for path in moved):
            sources = [str(path.resolve()) for path in moved]
        settings = _settings(ReadSettings, link["settings"])
        listed = link.get("digests", {})
        digests = FileDigests(**{key: tuple(_texts(texts, "digests")) for key, texts in dict(listed).items()})
        return CorpusLink(
            str(link["name"]), tuple(sources), settings, str(link["fingerprint"]), int(link["words"]), digests
        )

    def _section(self, name: str, keys: list[str]) -> Section:
        data = self._json(f"sections/{name}/data.json")
        _expect(isinstance(data, dict), f"{name} section")
        return Section(data, {key: self._read(f"sections/{name}/{i}") for i, key in enumerate(keys)})

    def _json(self, name: str) -> Any:
        return json.loads(self.archive.read(name))

    def _read(self, name: str) -> NDArray[Any]:
        share = self.archive.getinfo(f"{name}.npy").header_offset / self.archive.start_dir
        self.progress("Opening the project", share)
        return read_array(self.archive, name)

    def _array(self, name: str, kind: Any, *shape: int | None) -> NDArray[Any]:
        array = self._read(name)
        fits = array.ndim == len(shape) and all(
            n in (None, m) for n, m in zip(shape, array.shape, strict=True)
        )
        _expect(fits and np.issubdtype(array.dtype, kind), f"shape or type of {name}")
        return array

    def _table(self, name: str, rows: int, dim: int | None) -> NDArray[Any]:
        table = self._array(name, np.floating, rows, dim).astype(np.float32, copy=False)
        _expect(table.shape[1] and np.isfinite(table.sum()), f"numbers in {name}")
        return table


def _notes_on(snapshot: Snapshot | None) -> list[str]:
    if snapshot is None or snapshot.status.finished:
        return []
    return [f"This model's training stopped at {snapshot.status.share:.0%}."]
