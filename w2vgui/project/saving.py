"""Writes a project, a zip file of JSON and NumPy arrays, but never over another program's changes."""

import io
import json
import os
import zipfile
from collections.abc import Callable, Iterator, Mapping
from dataclasses import asdict, fields
from pathlib import Path
from typing import IO, Any

from w2vgui import __version__
from w2vgui.core.errors import W2VError
from w2vgui.core.files import Paths, atomic_write
from w2vgui.core.project_signs import MANIFEST
from w2vgui.formats.arrays import write_array
from w2vgui.project.damage import Damaged, unpacking
from w2vgui.project.project import FORMAT, VERSION, CorpusLink, Project, Revision, Section
from w2vgui.project.versions import trained_with
from w2vgui.vectors.rare_words import HashedCounts


def save_project(
    project: Project,
    path: str | Path,
    inputs: Paths = (),
    before_replacing: Callable[[], None] = lambda: None,
) -> Revision:
    """`before_replacing` may raise, which leaves the old file as it is."""
    protected = [*inputs, *(project.corpus.sources if project.corpus else ())]
    with atomic_write(path, inputs=protected, project=True) as file:
        revision = _write(project, file, Path(path).resolve().parent)
        before_replacing()
    return revision


def project_bytes(project: Project) -> bytes:
    """The same file in memory, to be kept inside another project."""
    file = io.BytesIO()
    _write(project, file, None)
    return file.getvalue()


def _write(project: Project, file: IO[bytes], folder: Path | None) -> Revision:
    sections = {name: _encoded(name, content) for name, content in project.sections.items()}
    # Vectors hardly compress, so they are stored as they are.
    with zipfile.ZipFile(file, "w") as archive:
        for name, value in _documents(project, sections, folder):
            text = json.dumps(value, indent=1 if name == MANIFEST else None, default=_from_numpy)
            archive.writestr(zipfile.ZipInfo(name), text)
        for name, array in _arrays(project, sections):
            write_array(archive, name, array)
    return Revision.of(archive, file.tell())


def _encoded(name: str, content: object) -> Section:
    from w2vgui.project.sections import CODECS  # late, since a run's codec writes a project in its turn

    return content if isinstance(content, Section) else CODECS[name].encode(content)


def _from_numpy(value: Any) -> Any:
    return value.tolist()


def _documents(
    project: Project, sections: Mapping[str, Section], folder: Path | None
) -> Iterator[tuple[str, Any]]:
    snapshot = project.snapshot
    manifest: dict[str, Any] = {"format": FORMAT, "version": VERSION, "written_by": __version__}
    if snapshot:
        manifest |= {"settings": asdict(snapshot.settings), "status": asdict(snapshot.status)}
        manifest["origin"] = asdict(snapshot.origin)
        manifest["trained_with"] = dict(trained_with(snapshot))
    if project.corpus:
        manifest["corpus"] = _described(project.corpus, folder)
    manifest["sections"] = {name: list(section.arrays) for name, section in sections.items()}
    yield MANIFEST, manifest
    yield "words.json", (snapshot or project.embedding).vocabulary.words
    if snapshot and snapshot.subwords:
        yield "subwords/ngrams.json", snapshot.subwords.ngrams
    for name, section in sections.items():
        yield f"sections/{name}/data.json", section.data


def _described(link: CorpusLink, folder: Path | None) -> dict[str, Any]:
    return asdict(link) | {"relative_sources": [_relative(source, folder) for source in link.sources]}


def _relative(source: str, folder: Path | None) -> str:
    if folder is None or not Path(source).is_absolute():
        return source
    try:
        return Path(os.path.relpath(source, folder)).as_posix()
    except ValueError:  # on another Windows drive
        return source


def _arrays(project: Project, sections: Mapping[str, Section]) -> Iterator[tuple[str, Any]]:
    snapshot = project.snapshot
    model = snapshot or project.embedding
    yield "counts", model.vocabulary.counts
    if model.left_out:
        rare = HashedCounts.of(model.left_out)
        yield from (("rare/hashes", rare.hashes), ("rare/counts", rare.counts))
    if snapshot:
        yield from (("inputs", snapshot.inputs), ("outputs", snapshot.outputs))
        yield from (
            (f"curve/{part.name}", getattr(snapshot.curve, part.name)) for part in fields(snapshot.curve)
        )
        if snapshot.subwords:
            yield "subwords/vectors", snapshot.subwords.vectors
    else:
        yield "vectors", project.embedding.vectors
    for name, section in sections.items():
        yield from ((f"sections/{name}/{i}", array) for i, array in enumerate(section.arrays.values()))


class ChangedOnDisk(W2VError):
    pass


class Revisions:
    """The project files that one model was opened from or saved to, each as it was then."""

    def __init__(self, path: Path | None = None, revision: Revision | None = None) -> None:
        self._seen = {path.resolve(): revision} if path and revision else {}

    def save(self, project: Project, path: str | Path, inputs: Paths = (), *, force: bool = False) -> None:
        """Raises ChangedOnDisk, unless `force` says that the user has agreed to lose the other's work."""
        target = Path(path).resolve()

        def check() -> None:
            seen = self._seen.get(target)
            if seen and not force and target.exists() and _revision_at(target) != seen:
                raise ChangedOnDisk(
                    f"{path} has been changed by another program since it was opened or last saved here. "
                    "Save under another name, so that both versions are kept."
                )

        self._seen[target] = save_project(project, path, inputs, before_replacing=check)


def _revision_at(path: Path) -> Revision | None:
    try:
        with unpacking(), zipfile.ZipFile(path) as archive:
            size = path.stat().st_size
    except Damaged:
        return None
    return Revision.of(archive, size)
