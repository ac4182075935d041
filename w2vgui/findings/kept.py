"""The findings that a project keeps, by name. They outlast the model, so each says which it came from."""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, replace
from itertools import count
from typing import Any, NamedTuple

from w2vgui.core.conditions import Condition, in_words
from w2vgui.core.errors import W2VError
from w2vgui.core.train_settings import TrainSettings
from w2vgui.core.wording import listed
from w2vgui.findings.finding import Finding, cell
from w2vgui.vectors.embedding import Embedding

_DIGESTED_WORDS = 256


def digest_of(embedding: Embedding) -> str:
    """Any training moves the most frequent words, so they are enough to tell models apart."""
    return f"{len(embedding)}-{zlib.crc32(embedding.vectors[:_DIGESTED_WORDS].tobytes()):08x}"


class Provenance(NamedTuple):
    description: str
    digest: str
    where: Sequence[str] = ()  # the filter with which its corpus was read

    @classmethod
    def of(
        cls, embedding: Embedding, name: str, settings: TrainSettings | None, where: Sequence[str]
    ) -> "Provenance":
        facts = [f"{len(embedding):,} words with vectors"]
        facts += [f"{key} {value}" for key, value in (asdict(settings) if settings else {}).items()]
        return cls(
            f"{_with_filter(name or 'A model', where)} ({', '.join(facts)})", digest_of(embedding), where
        )


class KeptFindings:
    """In the order in which they were made. Look one up by its name or its position."""

    def __init__(self, findings: Iterable[Finding] = (), provenance: Provenance | None = None) -> None:
        self._findings, self._provenance = list(findings), provenance

    def __repr__(self) -> str:
        return f"<Findings {self.names}>"

    def __iter__(self) -> Iterator[Finding]:
        return iter(self._findings)

    def __len__(self) -> int:
        return len(self._findings)

    def __contains__(self, name: object) -> bool:
        return name in self.names

    def __getitem__(self, key: str | int) -> Finding:
        return self._findings[self._position(key) if isinstance(key, str) else key]

    @property
    def names(self) -> list[str]:
        return [finding.name for finding in self._findings]

    def add(self, finding: Finding) -> Finding:
        """Returns it as it is kept. It replaces the answer that the same model gave to the same question."""
        assert finding.is_sound, "It could be saved, but not opened again."
        finding = replace(finding, question={key: _plain(value) for key, value in finding.question.items()})
        finding = self.signed(finding)
        for position, old in enumerate(self._findings):
            if _replaces(finding, old):
                self._findings[position] = replace(finding, name=old.name)
                return self._findings[position]
        names = (finding.name if number == 1 else f"{finding.name} ({number})" for number in count(1))
        taken = set(self.names)
        self._findings.append(replace(finding, name=next(name for name in names if name not in taken)))
        return self._findings[-1]

    def signed(self, finding: Finding) -> Finding:
        """As this model's, unless it already says which model it came from."""
        if not self._provenance or finding.model_digest:
            return finding
        (description, digest, where), asked = self._provenance, finding.question.get("where")
        conditions = [*map(str, asked)] if isinstance(asked, list) else []
        kept = f" Only the documents with {_in_words(where, conditions)} were analysed."
        return replace(
            finding,
            name=_with_filter(finding.name, where, conditions),
            method=finding.method + kept * bool(where or conditions),
            model=description,
            model_digest=digest,
        )

    def rename(self, name: str, new_name: str) -> Finding:
        position, new_name = self._position(name), " ".join(new_name.split())
        if not new_name:
            raise W2VError("A finding needs a name.")
        if new_name != name and new_name in self:
            raise W2VError(f"There is already a finding called “{new_name}”.")
        self._findings[position] = replace(self._findings[position], name=new_name)
        return self._findings[position]

    def remove(self, name: str) -> None:
        del self._findings[self._position(name)]

    def _position(self, name: str) -> int:
        if name not in self:
            known = listed([f"“{each}”" for each in self.names]) or "none"
            raise W2VError(f"There is no finding called “{name}”. The findings are: {known}.")
        return self.names.index(name)


def _replaces(new: Finding, old: Finding) -> bool:
    """Giving the senses names, or new ones, asks nothing new. Leaving them out must not erase them."""
    if "second" in new.question and new.tables != old.tables:  # two models' files may have one name
        return False
    asked = old.question | ({"names": names} if (names := new.question.get("names")) else {})
    return (old.kind, asked, old.model_digest) == (new.kind, new.question, new.model_digest)


def _with_filter(name: str, *filters: Sequence[str]) -> str:
    """The name titles its figure, which must not pass for one of the whole corpus."""
    return ", ".join(filter(None, [name, _in_words(*filters)]))


def _in_words(*filters: Sequence[str]) -> str:
    return " and ".join(dict.fromkeys(in_words(map(Condition.parse, where)) for where in filters if where))


def _plain(value: Any) -> Any:
    """As it will be once it is saved and opened."""
    if isinstance(value, list | tuple):
        return [_plain(each) for each in value]
    value = cell(value)
    return value if value is None or isinstance(value, str | int | float) else str(value)
