"""All that is saved about one model."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Any

from numpy.typing import NDArray

from w2vgui.core.read_settings import ReadSettings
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

    @classmethod
    def of(cls, corpus: "Corpus | CorpusLink") -> "CorpusLink":
        if isinstance(corpus, CorpusLink):
            return corpus
        words, digests = len(corpus.tokens), corpus.digests if corpus.sources else FileDigests()
        return cls(corpus.name, corpus.sources, corpus.settings, corpus.fingerprint, words, digests)


def reading_like(link: CorpusLink | None, choices: Mapping[str, Any]) -> dict[str, Any]:
    """The options for more text: the model's own, unless `choices` overrule them. "" empties a list."""
    emptied = {name: () for name, value in choices.items() if value == ("",)}
    return (asdict(link.settings) if link else {}) | dict(choices) | emptied


@dataclass(frozen=True, eq=False)
class Section:
    """What one part of the program keeps in a project: the map, the timeline, the word lists..."""

    data: dict[str, Any] = field(default_factory=dict)  # anything that JSON can hold
    arrays: Mapping[str, NDArray[Any]] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Project:
    embedding: Embedding
    snapshot: Snapshot | None = None  # None for imported vectors
    corpus: CorpusLink | None = None
    notes: list[str] = field(default_factory=list)  # for the user, about opening it; not saved
    sections: dict[str, Section] = field(default_factory=dict)

    @classmethod
    def trained(cls, snapshot: Snapshot, corpus: "Corpus | CorpusLink | None") -> "Project":
        return cls(snapshot.embedding, snapshot, None if corpus is None else CorpusLink.of(corpus))
