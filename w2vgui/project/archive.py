"""How a project lies in its file, a zip of JSON and NumPy arrays. docs/files.md lists the members.

Reading trusts nothing. Sections pass through as they are stored: `sections.py` gives them their meaning.
"""

import io
import json
import os
import zipfile
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields, replace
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
from w2vgui.core.word_forms import WordForms
from w2vgui.formats.arrays import check_size, read_array, write_array
from w2vgui.project.damage import Damaged, checked, checked_array, expect, unpacking
from w2vgui.project.project import CorpusLink, Project, Revision, Section
from w2vgui.project.versions import saved_settings, trained_with
from w2vgui.training.snapshot import LossCurve, Origin, Snapshot, Status
from w2vgui.vectors.embedding import Embedding
from w2vgui.vectors.rare_words import HashedCounts
from w2vgui.vectors.subwords import Subwords

FORMAT = "w2vgui project"
VERSION = 2


def write_archive(
    project: Project, sections: Mapping[str, Section], file: IO[bytes], folder: Path | None = None
) -> Revision:
    """The corpus's place is also recorded relative to `folder`."""
    manifest: dict[str, Any] = {"format": FORMAT, "version": VERSION, "written_by": __version__}
    model = project.snapshot or project.embedding
    documents: dict[str, Any] = {MANIFEST: manifest, "words.json": model.vocabulary.words}
    arrays: dict[str, NDArray[Any]] = {"counts": model.vocabulary.counts}
    if (forms := model.vocabulary.forms).language or forms.has_lemmas:
        # The forms of words that are too rare for a vector stay out of the file, as those words do.
        lemmas = {form: lemma for form, lemma in forms.lemmas.items() if lemma in model.vocabulary}
        documents["forms.json"] = asdict(replace(forms, lemmas=lemmas))
    if model.left_out:
        rare = HashedCounts.of(model.left_out)
        arrays |= {"rare/hashes": rare.hashes, "rare/counts": rare.counts}
    if isinstance(model, Snapshot):
        manifest |= {key: asdict(getattr(model, key)) for key in ("settings", "status")}
        manifest["origin"] = {"texts": model.origin.texts, "start": model.origin.start}
        manifest["trained_with"] = dict(trained_with(model))
        arrays |= {"inputs": model.inputs, "outputs": model.outputs, "passages": model.origin.checksums}
        arrays |= {f"curve/{part.name}": getattr(model.curve, part.name) for part in fields(LossCurve)}
        if model.subwords:
            documents["subwords/ngrams.json"] = model.subwords.ngrams
            arrays["subwords/vectors"] = model.subwords.vectors
    else:
        arrays["vectors"] = model.vectors
    if link := project.corpus:
        manifest["corpus"] = asdict(link) | {"relative_sources": [_relative(s, folder) for s in link.sources]}
    manifest["sections"] = {name: list(section.arrays) for name, section in sections.items()}
    documents |= {f"sections/{name}/data.json": section.data for name, section in sections.items()}

    # Vectors hardly compress, so they are stored as they are.
    with zipfile.ZipFile(file, "w") as archive:
        for name, value in documents.items():
            text = json.dumps(value, indent=1 if name == MANIFEST else None, default=lambda n: n.tolist())
            archive.writestr(zipfile.ZipInfo(name), text)
        for name, array in arrays.items():
            write_array(archive, name, array)
        for name, section in sections.items():
            for number, array in enumerate(section.arrays.values()):
                write_array(archive, f"sections/{name}/{number}", array)
    return Revision.of(archive, file.tell())


def _relative(source: str, folder: Path | None) -> str:
    if folder is None or not Path(source).is_absolute():
        return source
    try:
        return Path(os.path.relpath(source, folder)).as_posix()
    except ValueError:  # on another Windows drive
        return source


@dataclass(frozen=True)
class _Origin:
    texts: tuple[str, ...] = ()
    start: str = ""


@dataclass(frozen=True)
class _Manifest:
    sections: dict[str, Any]  # each section's own entry is checked with that section
    settings: dict[str, Any] | None = None
    status: Status | None = None
    origin: _Origin | None = None
    trained_with: dict[str, str] = field(default_factory=dict)
    corpus: dict[str, Any] | None = None


class Reader:
    """Each step may raise `Damaged`. A file that is no project, or too new, raises W2VError."""

    def __init__(self, file: IO[bytes], path: Path, progress: Progress = silent) -> None:
        self._file, self._path, self._progress = file, path, progress
        if not (starts_a_project(file.read(64)) or zipfile.is_zipfile(file)):
            raise W2VError(f"{path} is not a w2vgui project.")
        with unpacking():
            self._zip = zipfile.ZipFile(file)
        # With the file's own directory gone, zipfile would find that of a run's model inside it.
        expect(any(member.header_offset == 0 for member in self._zip.infolist()), "zip directory")
        check_size(self._zip)
        manifest = self._json(MANIFEST, dict)
        if manifest.get("format") != FORMAT:
            raise W2VError(f"{path} is not a w2vgui project.")
        if checked(manifest.get("version"), int, "version") > VERSION:
            raise W2VError(
                f"{path} was saved by a newer version of w2vgui ({manifest.get('written_by')}); "
                f"this is {__version__}. Upgrade w2vgui to open it."
            )
        self._manifest: _Manifest = checked(manifest, _Manifest, MANIFEST)

    def project(self) -> Project:
        """With all of its sections unread."""
        words = self._json("words.json", list[str])
        expect(words, "words.json")
        forms = self._json("forms.json", WordForms) if "forms.json" in self._zip.namelist() else WordForms()
        vocabulary = Vocabulary(words, self._array("counts", np.integer, len(words)), forms)
        link = self._corpus()
        if self._manifest.settings is None:
            vectors = self._table("vectors", len(words), None)
            project = Project(Embedding(vocabulary, vectors, self._rare_words()), corpus=link)
        else:
            project = Project.trained(self._snapshot(vocabulary, link), link)
        revision = Revision.of(self._zip, self._file.seek(0, io.SEEK_END))
        return replace(project, unread=tuple(self._manifest.sections), revision=revision)

    def section(self, name: str) -> Section:
        data = self._json(f"sections/{name}/data.json", dict)
        numbered = enumerate(checked(self._manifest.sections[name], list[str], "list of arrays"))
        return Section(data, {key: self._read(f"sections/{name}/{i}") for i, key in numbered})

    def salvaged(self, name: str) -> Section:
        """The bytes of each of a section's members as they lie in the file, from its zip header on."""
        members, end = {}, self._zip.start_dir
        for member in sorted(self._zip.infolist(), key=lambda member: -member.header_offset):
            if 0 <= member.header_offset < end:
                if member.filename.startswith(f"sections/{name}/"):
                    self._file.seek(member.header_offset)
                    members[member.filename] = np.frombuffer(
                        self._file.read(end - member.header_offset), "u1"
                    )
                end = member.header_offset
        return Section({}, members)

    def _snapshot(self, vocabulary: Vocabulary, link: CorpusLink | None) -> Snapshot:
        settings = saved_settings(TrainSettings, self._manifest.settings)
        status, saved = self._manifest.status, self._manifest.origin
        if status is None or not 1 <= status.runs <= status.steps or not 0 <= status.step <= status.steps:
            raise Damaged("bad status")
        if saved is None:  # version 0.1.0 recorded the last text, but not the model that a run began with
            saved = _Origin((link.fingerprint,) if link else (), "unknown" if status.continued else "")
        origin = Origin(saved.texts, saved.start)
        if self._has("passages"):
            origin = replace(origin, checksums=self._array("passages", np.uint32, None))
        inputs, outputs = (self._table(name, len(vocabulary), settings.dim) for name in ("inputs", "outputs"))
        curves = [self._array(f"curve/{part.name}", np.floating, None) for part in fields(LossCurve)]
        expect(len(set(map(len, curves))) == 1, "loss curve")
        subwords = None
        if self._has("subwords/"):
            ngrams = self._json("subwords/ngrams.json", list[str])
            subwords = Subwords(ngrams, self._table("subwords/vectors", len(ngrams), settings.dim))
        curve, rare, made = LossCurve(*curves), self._rare_words(), self._manifest.trained_with
        return Snapshot(vocabulary, inputs, outputs, settings, status, curve, rare, subwords, origin, made)

    def _rare_words(self) -> HashedCounts | None:
        if not self._has("rare/"):
            return None
        hashes = self._array("rare/hashes", np.uint32, None)
        return HashedCounts(hashes, self._array("rare/counts", np.integer, len(hashes)))

    def _corpus(self) -> CorpusLink | None:
        if not (entry := self._manifest.corpus):
            return None
        settings = saved_settings(ReadSettings, entry.get("settings"))
        link: CorpusLink = checked(entry | {"settings": asdict(settings)}, CorpusLink, "corpus")
        # A project and its corpus that were moved together still lie the same way to one another.
        folder = self._path.resolve().parent
        moved = [folder / source for source in checked(entry.get("relative_sources"), list[str], "corpus")]
        if not all(Path(source).exists() for source in link.sources) and all(path.exists() for path in moved):
            return replace(link, sources=tuple(str(path.resolve()) for path in moved))
        return link

    def _has(self, folder: str) -> bool:
        return any(name.startswith(folder) and name != folder for name in self._zip.namelist())

    def _json(self, name: str, kind: Any) -> Any:
        with unpacking():  # a whole number too long for NumPy is refused here, not wherever it is used
            value = json.loads(self._zip.read(name), parse_int=lambda digits: int(np.int64(digits)))
        return checked(value, kind, name)

    def _read(self, name: str) -> NDArray[Any]:
        with unpacking():
            share = self._zip.getinfo(f"{name}.npy").header_offset / self._zip.start_dir
        self._progress("Opening the project", share)
        with unpacking():
            return read_array(self._zip, name)

    def _array(self, name: str, kind: Any, *shape: int | None) -> NDArray[Any]:
        return checked_array(self._read(name), name, kind, *shape)

    def _table(self, name: str, rows: int, dim: int | None) -> NDArray[Any]:
        table = self._array(name, np.floating, rows, dim).astype(np.float32, copy=False)
        expect(table.shape[1] and np.isfinite(table.sum()), f"numbers in {name}")
        return table
