"""Reads a project file, and trusts nothing in it.

Damage to the model refuses the file. Damage to a section costs only that section, which is noted, and kept.
"""

import io
import json
import zipfile
from collections.abc import Collection
from dataclasses import fields, replace
from pathlib import Path
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from w2vgui import __version__
from w2vgui.core.errors import W2VError
from w2vgui.core.progress import Progress, silent
from w2vgui.core.project_signs import MANIFEST, starts_a_project
from w2vgui.core.read_settings import ReadSettings
from w2vgui.core.train_settings import TrainSettings
from w2vgui.core.vocabulary import Vocabulary
from w2vgui.corpus.digests import FileDigests
from w2vgui.formats.arrays import check_size, read_array
from w2vgui.formats.streams import open_input
from w2vgui.project.damage import Damaged, checked, checked_array, checked_record, expect, unpacking
from w2vgui.project.project import FORMAT, VERSION, CorpusLink, Project, Revision, Section, aside_name
from w2vgui.project.versions import SavedSnapshot
from w2vgui.training.snapshot import LossCurve, Origin, Snapshot, Status
from w2vgui.vectors.embedding import Embedding
from w2vgui.vectors.rare_words import HashedCounts
from w2vgui.vectors.subwords import Subwords

Sections = bool | Collection[str]  # all, none, or those with these names
_LINK = {
    "name": str,
    "sources": [str],
    "relative_sources": [str],
    "settings": dict,
    "fingerprint": str,
    "words": int,
}


def load_project(path: str | Path, progress: Progress = silent, *, with_sections: Sections = True) -> Project:
    """Leave the sections out only if the project won't be saved again: the timeline can be large."""
    with open_input(path) as file:
        return _load(file, Path(path), progress, with_sections)


def project_from_bytes(data: bytes, name: str) -> Project:
    """Undoes `project_bytes`. Messages call it `name`. Only the model is read."""
    return _load(io.BytesIO(data), Path(name), silent, with_sections=False)


def _load(file: IO[bytes], path: Path, progress: Progress, with_sections: Sections) -> Project:
    try:
        if not (starts_a_project(file.read(64)) or zipfile.is_zipfile(file)):
            raise W2VError(f"{path} is not a w2vgui project.")
        with unpacking():
            archive = zipfile.ZipFile(file)
        with archive:
            # With the file's own directory gone, zipfile would find that of a run's model inside it.
            expect(any(member.header_offset == 0 for member in archive.infolist()), "zip directory")
            check_size(archive)
            return _Reader(file, archive, path, progress).project(with_sections)
    except Damaged as error:
        raise W2VError(f"{path} is damaged or cut short ({error}). Try another copy of it.") from error


class _Reader:
    def __init__(self, file: IO[bytes], archive: zipfile.ZipFile, path: Path, progress: Progress) -> None:
        self.file, self.archive, self.path, self.progress = file, archive, path, progress
        self.manifest = checked(self._json(MANIFEST), dict, MANIFEST)

    def project(self, with_sections: Sections) -> Project:
        self._check_version()
        words = checked(self._json("words.json"), [str], "list of words")
        expect(words, "list of words")
        vocabulary = Vocabulary(words, self._array("counts", np.integer, len(words)))
        snapshot = self._snapshot(vocabulary) if "settings" in self.manifest else None
        if snapshot:
            embedding = snapshot.embedding
        else:
            embedding = Embedding(vocabulary, self._table("vectors", len(words), None), self._rare_words())
        listed = checked(self.manifest.get("sections"), dict, "list of sections")
        wanted = listed if with_sections is True else with_sections or ()
        project = Project(embedding, snapshot, self._corpus())
        for name in listed:
            if name in wanted:
                self._add_section(project, name, listed)
        return replace(
            project,
            notes=[*project.damage, *_notes_on(snapshot)],
            unread=tuple(name for name in listed if name not in wanted),
            revision=Revision.of(self.archive, self.file.seek(0, io.SEEK_END)),
        )

    def _check_version(self) -> None:
        if self.manifest.get("format") != FORMAT:
            raise W2VError(f"{self.path} is not a w2vgui project.")
        if checked(self.manifest.get("version"), int, "version") > VERSION:
            raise W2VError(
                f"{self.path} was saved by a newer version of w2vgui ({self.manifest.get('written_by')}); "
                f"this is {__version__}. Upgrade w2vgui to open it."
            )

    def _snapshot(self, vocabulary: Vocabulary) -> Snapshot:
        checked(self.manifest, {"settings": dict, "status": {str: float}}, "settings or status")
        settings = checked_record(TrainSettings, self.manifest["settings"])
        status = checked_record(Status, self.manifest["status"])
        expect(status.steps > 0 and 0 <= status.step <= status.steps, "status")
        inputs, outputs = (self._table(name, len(vocabulary), settings.dim) for name in ("inputs", "outputs"))
        curves = [self._array(f"curve/{part.name}", np.floating, None) for part in fields(LossCurve)]
        expect(len(set(map(len, curves))) == 1, "loss curve")
        subwords = None
        if self._has("subwords/"):
            ngrams = checked(self._json("subwords/ngrams.json"), [str], "list of subwords")
            subwords = Subwords(ngrams, self._table("subwords/vectors", len(ngrams), settings.dim))
        curve = LossCurve(*curves)
        versions = checked(self.manifest.get("trained_with", {}), {str: str}, "versions")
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
            checked(origin, {"texts": [str], "start": str}, "origin")
            return Origin(tuple(origin["texts"]), origin["start"])
        link = self._corpus()  # version 0.1.0 recorded the last text, but not the model that a run began with
        return Origin((link.fingerprint,) if link else (), "unknown" if status.continued else "")

    def _rare_words(self) -> HashedCounts | None:
        if not self._has("rare/"):
            return None
        hashes = self._array("rare/hashes", np.uint32, None)
        return HashedCounts(hashes, self._array("rare/counts", np.integer, len(hashes)))

    def _corpus(self) -> CorpusLink | None:
        if not (link := self.manifest.get("corpus")):
            return None
        sources = checked(link, _LINK, "corpus")["sources"]
        # A project and its corpus that were moved together still lie the same way to one another.
        folder = self.path.resolve().parent
        moved = [folder / source for source in link["relative_sources"]]
        if not all(Path(source).exists() for source in sources) and all(path.exists() for path in moved):
            sources = [str(path.resolve()) for path in moved]
        settings = checked_record(ReadSettings, link["settings"])
        listed = checked(link.get("digests", {}), {str: [str]}, "digests")
        digests = checked_record(FileDigests, {key: tuple(texts) for key, texts in listed.items()})
        return CorpusLink(link["name"], tuple(sources), settings, link["fingerprint"], link["words"], digests)

    def _add_section(self, project: Project, name: str, listed: dict[str, Any]) -> None:
        from w2vgui.project.sections import CODECS  # late, since a run's codec reads a project in its turn

        codec, sections = CODECS.get(name), project.sections
        try:
            sections[name] = stored = self._section(name, listed[name])
            if codec:
                sections[name] = codec.decode(stored, project.embedding)
        except Damaged as error:
            if name not in sections:
                # Saved again under its own name, it would get a fresh checksum and pass for sound.
                sections[aside_name(name, listed)] = self._salvaged(name)
            project.damage.append(
                f"One part of {self.path.name} is damaged and can't be used: the "
                f"{codec.title if codec else f'section “{name}”'} ({error}). "
                "The rest has been opened, and saving keeps the damaged part in the file."
            )

    def _section(self, name: str, keys: Any) -> Section:
        data = checked(self._json(f"sections/{name}/data.json"), dict, "data")
        numbered = enumerate(checked(keys, [str], "list of arrays"))
        return Section(data, {key: self._read(f"sections/{name}/{i}") for i, key in numbered})

    def _salvaged(self, name: str) -> Section:
        """The bytes of each of a section's members as they lie in the file, from its zip header on."""
        members, end = {}, self.archive.start_dir
        for member in sorted(self.archive.infolist(), key=lambda member: -member.header_offset):
            if 0 <= member.header_offset < end:
                if member.filename.startswith(f"sections/{name}/"):
                    self.file.seek(member.header_offset)
                    members[member.filename] = np.frombuffer(self.file.read(end - member.header_offset), "u1")
                end = member.header_offset
        return Section({}, members)

    def _has(self, folder: str) -> bool:
        return any(name.startswith(folder) and name != folder for name in self.archive.namelist())

    def _json(self, name: str) -> Any:
        with unpacking():
            return json.loads(self.archive.read(name))

    def _read(self, name: str) -> NDArray[Any]:
        with unpacking():
            share = self.archive.getinfo(f"{name}.npy").header_offset / self.archive.start_dir
        self.progress("Opening the project", share)
        with unpacking():
            return read_array(self.archive, name)

    def _array(self, name: str, kind: Any, *shape: int | None) -> NDArray[Any]:
        return checked_array(self._read(name), name, kind, *shape)

    def _table(self, name: str, rows: int, dim: int | None) -> NDArray[Any]:
        table = self._array(name, np.floating, rows, dim).astype(np.float32, copy=False)
        expect(table.shape[1] and np.isfinite(table.sum()), f"numbers in {name}")
        return table


def _notes_on(snapshot: Snapshot | None) -> list[str]:
    if snapshot is None or snapshot.status.finished:
        return []
    return [f"This model's training stopped at {snapshot.status.share:.0%}."]
