"""Finds the corpus that a project was trained on, and tells it from another text."""

import os
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path, PureWindowsPath
from typing import TYPE_CHECKING

import numpy as np

from w2vgui.core.arrays import Ints
from w2vgui.core.errors import W2VError
from w2vgui.core.files import files_under, texts_under
from w2vgui.core.progress import Progress, silent
from w2vgui.core.read_settings import AUTO
from w2vgui.corpus.digests import FileDigests, files_with, name_digest
from w2vgui.formats.reading import holds_vectors
from w2vgui.project.project import CorpusLink
from w2vgui.training.snapshot import Snapshot
from w2vgui.vectors.rare_words import HashedCounts

if TYPE_CHECKING:
    from w2vgui.corpus.corpus import Corpus

_MOST_CHANGE_IN_LENGTH = 2
# A reader changes the counts of few of the different words. Two texts, even halves of one, agree on few.
_LEAST_AGREEMENT = 0.5
_LEAST_WITHIN_BOUNDS = 0.9


def is_same_text(link: CorpusLink, trained: Snapshot | None, corpus: "Corpus", progress: Progress) -> bool:
    """By the files' content. Where that wasn't recorded, by the counts of words that the model keeps."""
    if link.digests.read:
        return _has_same_files(link.digests, corpus, progress)
    is_as_long = 1 / _MOST_CHANGE_IN_LENGTH <= link.words / len(corpus.tokens) <= _MOST_CHANGE_IN_LENGTH
    return trained is not None and is_as_long and _has_like_counts(trained, corpus)


def _has_same_files(saved: FileDigests, corpus: "Corpus", progress: Progress) -> bool:
    """A newer reader may take a file that was skipped, or skip one that was taken."""
    skipped = set(saved.skipped)
    unmatched = Counter(saved.read)
    for path, digest in zip(corpus.files, corpus.digests.read, strict=False):
        if unmatched[digest]:
            unmatched[digest] -= 1
        elif name_digest(path.name) not in skipped:
            return False
    missing, read = list(unmatched.elements()), set(corpus.files)
    there = (path for source in corpus.sources for path in files_under(Path(source)) if path not in read)
    return len(files_with(missing, there, progress)) == len(set(missing))


def _has_like_counts(trained: Snapshot, corpus: "Corpus") -> bool:
    """Whether most of the model's different words, rare ones included, occur exactly as often now."""
    now, known = HashedCounts.of(corpus.vocabulary), HashedCounts.of(trained.vocabulary)
    rare = [HashedCounts.of(trained.left_out)] if trained.left_out else []
    if trained.status.continued and not rare:  # its counts take in earlier texts, so they are only bounds
        return bool(np.mean(_counts_in(known, now) >= now.counts) >= _LEAST_WITHIN_BOUNDS)
    exact = rare if trained.status.continued else [known, *rare]
    agrees = np.concatenate([_counts_in(now, part) == part.counts for part in exact])
    return bool(agrees.mean() >= _LEAST_AGREEMENT)


def _counts_in(text: HashedCounts, words: HashedCounts) -> Ints:
    places = np.searchsorted(text.hashes, words.hashes).clip(max=len(text) - 1)
    return np.where(text.hashes[places] == words.hashes, text.counts[places], 0)


def find_corpus(
    link: CorpusLink,
    project_path: str | Path | None,
    progress: Progress = silent,
    sources: Sequence[str | Path] | None = None,
    trained: Snapshot | None = None,
) -> "Corpus":
    """Reads the corpus at `sources`, or else where it was or beside the project, if it is still the same.

    It may now read a little differently, so its word ids and counts need not be those of the `trained` model.
    """
    if not sources and not link.sources:
        raise W2VError(
            f"The corpus “{link.name}” was pasted or piped in. Point to a file with the same text (--corpus)."
        )
    places = [list(map(str, sources))] if sources else _likely_places(link, project_path)
    if not places and project_path:
        places = _renamed(link, Path(project_path), progress)
    if not places:
        gone = next(source for source in link.sources if not _is_there(source))
        raise W2VError(
            f"The corpus “{link.name}” has moved: it is no longer at {gone}. "
            "Point to its new place (--corpus)."
        )
    for place in places:
        corpus = _read_again(link, place, project_path, progress)
        if corpus.fingerprint == link.fingerprint:
            return corpus
        if is_same_text(link, trained, corpus, progress):
            note = (
                f"The text reads a little differently than when the model was trained "
                f"({len(corpus.tokens):,} words now, {link.words:,} then), so some counts may differ."
            )
            return replace(corpus, notes=[note, *corpus.notes])
    raise W2VError(
        f"{', '.join(place)} has changed, or is not the text that this model was trained on "
        f"({len(corpus.tokens):,} words now, {link.words:,} then). "
        "Point to the original (--corpus), or train again."
    )


def _read_again(
    link: CorpusLink, place: list[str], project_path: str | Path | None, progress: Progress
) -> "Corpus":
    """A chosen table that has gone, or no longer fits, costs its columns and not the text."""
    from w2vgui.corpus.reading import UnusableTable, read_corpus

    choices = asdict(link.settings)
    if tables := _table_places(link, place, project_path):
        choices["metadata"] = next(filter(Path.is_file, tables), tables[0])
    try:
        return read_corpus(*place, progress=progress, **choices)
    except UnusableTable as error:
        if link.settings.where:  # the table may be what chose the documents
            raise
        corpus = read_corpus(*place, progress=progress, **choices | {"metadata": AUTO})
        return replace(corpus, notes=[f"{error} The text was read without it.", *corpus.notes])


def _table_places(link: CorpusLink, place: Sequence[str], project_path: str | Path | None) -> list[Path]:
    """Where the chosen table was, or else beside the project or the texts."""
    if not (table := link.settings.table_path):
        return []
    folders = [Path(project_path).resolve().parent] if project_path else []
    folders += [folder for source in map(Path, place[:1]) for folder in (source, source.parent)]
    return [Path(table), *(folder / PureWindowsPath(table).name for folder in folders)]


def corpus_files(link: CorpusLink, project_path: str | Path | None) -> list[Path]:
    """The files never to overwrite, though they have been edited, renamed or moved beside the project."""
    sources = list(dict.fromkeys(Path(source) for place in _places(link, project_path) for source in place))
    if project_path and not _likely_places(link, project_path):
        sources += [Path(source) for place in _renamed(link, Path(project_path), silent) for source in place]
    if not link.digests.names:
        inside = (path for folder in sources for path in texts_under(folder))
        return sources + [path for path in inside if not _is_later_export(path, project_path)]
    names = set(link.digests.names)
    others: list[Path] = []
    files = [*sources, *_table_places(link, link.sources, project_path)]
    for path in (path for folder in sources for path in files_under(folder)):
        name = Path(os.path.realpath(path)).name if path.is_symlink() else path.name
        (files if name_digest(name) in names else others).append(path)
    return [*files, *files_with(link.digests.read, others, silent).values()]


def _is_later_export(path: Path, project_path: str | Path | None) -> bool:
    """For a project that lists no files. The date only spares opening every file of a large folder."""
    try:
        is_older = project_path and path.stat().st_mtime < Path(project_path).stat().st_mtime
    except OSError:
        return False
    return not is_older and holds_vectors(path)


def _places(link: CorpusLink, project_path: str | Path | None) -> list[tuple[str, ...]]:
    places = [link.sources]
    if link.sources == ("sample:grammar",):
        places.append(("sample:grammar-1",))
    if project_path:
        # A Windows path knows both kinds of separator, and the project may come from either system.
        folder = Path(project_path).resolve().parent
        places.append(tuple(str(folder / PureWindowsPath(source).name) for source in link.sources))
    return list(dict.fromkeys(places))


def _likely_places(link: CorpusLink, project_path: str | Path | None) -> list[list[str]]:
    return [list(place) for place in _places(link, project_path) if all(map(_is_there, place))]


def _renamed(link: CorpusLink, project_path: Path, progress: Progress) -> list[list[str]]:
    """The corpus's files under any names, in their old folders or beside the project."""
    nearby: list[Path] = []
    for folder in dict.fromkeys(path.parent for path in (*map(Path, link.sources), project_path.resolve())):
        with suppress(OSError):
            nearby += sorted(folder.iterdir())
    wanted = link.digests.read
    found = files_with(wanted, nearby, progress)
    return [[str(found[digest]) for digest in wanted]] if wanted and len(found) == len(wanted) else []


def _is_there(source: str) -> bool:
    return source.startswith("sample:") or Path(source).is_file() or Path(source).is_dir()
