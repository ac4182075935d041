"""All that is saved about one model."""

from collections.abc import Container, Mapping
from dataclasses import asdict, dataclass, field
from itertools import count
from typing import TYPE_CHECKING, Any, NamedTuple
from zipfile import ZipFile

from numpy.typing import NDArray

from w2vgui.core.read_settings import AUTO, ReadSettings
from w2vgui.corpus.digests import FileDigests
from w2vgui.training.snapshot import Snapshot
from w2vgui.vectors.embedding import Embedding

if TYPE_CHECKING:
    from w2vgui.corpus.corpus import Corpus


@dataclass(frozen=True)
class CorpusLink:
    """How to find a corpus again and know it for the same. It holds none of the text."""

    name: str
    sources: tuple[str, ...]
    settings: ReadSettings
    fingerprint: str  # of the words, which a better reader changes
    words: int
    digests: FileDigests = field(default_factory=FileDigests)  # none for samples and pasted text
    documents: int = 0  # unknown in a project of version 0.1.0

    @classmethod
    def of(cls, corpus: "Corpus | CorpusLink") -> "CorpusLink":
        if isinstance(corpus, CorpusLink):
            return corpus
        words, digests = len(corpus.tokens), corpus.digests if corpus.sources else FileDigests()
        known_by = corpus.fingerprint, words, digests
        return cls(corpus.name, corpus.sources, corpus.settings, *known_by, corpus.document_count)


def reading_like(link: CorpusLink | None, choices: Mapping[str, Any]) -> dict[str, Any]:
    """The options for more text: the model's own, unless `choices` overrule them. "" empties a list."""
    emptied = {name: () for name, value in choices.items() if value == ("",)}
    own = asdict(link.settings) if link else {}
    if link and link.settings.table_path and not link.settings.where:  # it is about other files
        own["metadata"] = AUTO
    return own | dict(choices) | emptied


@dataclass(frozen=True, eq=False)
class Section:
    """An optional part of a project, such as the map, as it is stored. `sections.py` has the codecs."""

    data: dict[str, Any] = field(default_factory=dict)  # anything that JSON can hold
    arrays: Mapping[str, NDArray[Any]] = field(default_factory=dict)


def aside_name(name: str, taken: Container[str]) -> str:
    """The name under which a damaged section is kept. No codec has it, so it is saved on as it is."""
    return next(free for number in count(1) if (free := f"{name}.damaged{number}") not in taken)


def with_contents(sections: Mapping[str, object], contents: Mapping[str, object]) -> dict[str, object]:
    """Puts new contents among the sections. A damaged section whose name is needed moves aside."""
    merged = dict(sections)
    for name, content in contents.items():
        if isinstance(merged.get(name), Section):
            merged[aside_name(name, merged)] = merged[name]
        merged[name] = content
    return merged


class Revision(NamedTuple):
    """What a project file held. Unlike its date, this changes when the content does, and only then."""

    size: int
    checksums: tuple[int, ...]

    @classmethod
    def of(cls, archive: ZipFile, size: int) -> "Revision":
        return cls(size, tuple(member.CRC for member in archive.infolist()))


@dataclass(frozen=True, eq=False)
class Project:
    embedding: Embedding
    snapshot: Snapshot | None = None  # None for imported vectors
    corpus: CorpusLink | None = None
    notes: list[str] = field(default_factory=list)  # for the user, about opening it; not saved
    # By name: what the section's codec decodes, or the stored Section if it is unknown or damaged.
    sections: dict[str, object] = field(default_factory=dict)
    damage: list[str] = field(default_factory=list)  # those of the notes that are about a damaged section
    unread: tuple[str, ...] = ()  # sections of the file that were not asked for
    revision: Revision | None = None  # of the file that it was read from

    @classmethod
    def trained(cls, snapshot: Snapshot, corpus: "Corpus | CorpusLink | None") -> "Project":
        return cls(snapshot.embedding, snapshot, None if corpus is None else CorpusLink.of(corpus))
