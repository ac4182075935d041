"""Editions, plays, debates and treebanks in TEI and its kin: one reading, without the apparatus."""

import re
from collections.abc import Iterator
from typing import Any

from w2vgui.corpus.documents import Document
from w2vgui.corpus.lines import rejoined
from w2vgui.corpus.sources.markup import one_line
from w2vgui.corpus.sources.source import Source
from w2vgui.corpus.sources.turns import LABELS, turn
from w2vgui.corpus.sources.xml_text import (
    RUNNING_HEADS,
    has_own_text,
    local_name,
    root_of,
    sentences_in_attributes,
)

_VARIANTS = "deletions and other readings"
_LEFT_OUT = {
    **dict.fromkeys(("teiheader", "standoff", "facsimile"), "TEI headers"),
    **dict.fromkeys(("note", "figdesc", "desc", "witdetail", "interpgrp", "index"), "editors' notes"),
    **dict.fromkeys(("stage", "stagedir", "castlist", "personae"), "stage directions and cast lists"),
    **dict.fromkeys(("del", "surplus", "am"), _VARIANTS),
    "fw": RUNNING_HEADS,
    "speaker": LABELS,
}
_PREFERRED = {"corr", "reg", "expan", "lem"}
_TURNS = {"sp", "u", "speech"}
_WORDS = {"w", "word", "t", "tok", "token"}
_PARAGRAPHS = {"p", "ab", "head", "l", "item", "cell", "sentence"}
_SENTENCES = {"s", "seg"}
_BREAKS = {"lb", "pb", "cb", "br"}
_SPACES = {"s", "c", "space", "gap", "pause"}
_SPEAKER_COLUMNS = ("party", "role", "position", "parliamentary_group")
_XML_ID = "{http://www.w3.org/XML/1998/namespace}id"
# XML can't hold these characters, so they can mark the gathered text.
_PARAGRAPH, _JOIN, _LINE = "\x00", "\x01", "\x02"
_JOINED = re.compile(rf"(?:[-¬\xad⸗][ {_LINE}]*{_JOIN}| ?{_JOIN}|[¬\xad⸗] ?{_LINE})[ {_JOIN}{_LINE}]*")
_LINE_END = re.compile(rf" ?{_LINE}[ {_LINE}]*")


def read_tei(source: Source) -> Iterator[Document]:
    root = root_of(source)
    people = {person.get(_XML_ID): person for person in root.iter("{*}person", "{*}personGrp", "{*}role")}
    works = [work for work in root.iter("{*}TEI") if work.find("{*}TEI") is None] or [root]
    if works != [root]:
        source.leave_out("TEI headers", " ".join(root.xpath("*[local-name()='teiHeader']//text()")))
    number = 0
    for work in works:
        columns = _header_columns(work)
        parts = _Reading(source, people).parts_of(work)
        for speaker, text in parts:
            number += 1
            if len(parts) > 1 or speaker:
                yield turn(source, number, [text], **speaker, **columns)
            else:
                name = f"{source.name}, text {number}" if len(works) > 1 else source.name
                yield Document(name, text, columns, has_paragraphs=True)


def _text_of(element: Any) -> str:
    return "" if element is None else one_line(" ".join(element.itertext()))


def _header_columns(work: Any) -> dict[str, str]:
    """The date of the sitting, the writing or the source. The header's own date is that of the file."""
    columns = {name: _text_of(work.find(f"*/*/{{*}}titleStmt/{{*}}{name}")) for name in ("title", "author")}
    for place in ("setting", "creation", "correspAction", "sourceDesc"):
        if (date := work.find(f"{{*}}teiHeader//{{*}}{place}//{{*}}date")) is not None:
            columns["date"] = date.get("when") or date.get("from") or date.get("notBefore") or _text_of(date)
            break
    return {name: value for name, value in columns.items() if value}


class _Reading:
    """Gathers the text of one work, in parts that each have one speaker or none."""

    def __init__(self, source: Source, people: dict[str, Any]) -> None:
        self._source, self._people = source, people
        self._parts: list[tuple[dict[str, str], list[str]]] = [({}, [])]

    def parts_of(self, work: Any) -> list[tuple[dict[str, str], str]]:
        self._visit(work, is_inline=False)
        for sentence in sentences_in_attributes(work):
            self._add(_PARAGRAPH + sentence)
        parts = [(speaker, _paragraphs("".join(pieces))) for speaker, pieces in self._parts]
        return [(speaker, text) for speaker, text in parts if text]

    def _add(self, text: str | None) -> None:
        if text:
            self._parts[-1][1].append(text)

    def _visit(self, element: Any, is_inline: bool) -> None:
        name = local_name(element).lower()
        if name in _LEFT_OUT:
            self._leave_out(_LEFT_OUT[name], element)
            self._add(" " * (name not in ("del", "surplus", "am", "fw")))
        elif name in _BREAKS:
            is_joined = element.get("break") == "no" or "hyphen" in element.get("rend", "")
            self._add(_JOIN if is_joined or element.get("type") == "inWord" else _LINE)
        elif name in ("choice", "app", "subst") and len(element):
            self._choose(element, name)
        elif name in _TURNS:
            self._source.report(1)
            around = self._parts[-1][0]
            self._parts.append((self._speaker(element), []))
            self._visit_content(element, has_own_text(element))
            self._parts.append((around, []))
        elif name in _WORDS:
            self._word(element)
        else:
            has_words = any(local_name(child) in _WORDS for child in element)
            is_paragraph = name in _PARAGRAPHS or not is_inline or (name == "s" and has_words)
            if is_paragraph:
                self._source.report(1)
            gap = _PARAGRAPH if is_paragraph else " " * (name in _SPACES)
            is_running = is_inline or has_words or name in _PARAGRAPHS or name in _SENTENCES
            self._add(gap)
            self._visit_content(element, is_running or has_own_text(element))
            self._add(gap)

    def _visit_content(self, element: Any, is_inline: bool) -> None:
        self._add(element.text)
        for child in element:
            self._visit(child, is_inline)
            self._add(child.tail)

    def _leave_out(self, what: str, element: Any) -> None:
        self._source.leave_out(what, " ".join(element.itertext()))
        element.clear(keep_tail=True)

    def _choose(self, element: Any, name: str) -> None:
        """The editor's reading, or else the first."""
        preferred = {"add"} if name == "subst" else _PREFERRED
        for chosen in [child for child in element if local_name(child) in preferred] or element[:1]:
            self._visit(chosen, is_inline=True)
            element.remove(chosen)
        self._leave_out(_VARIANTS, element)

    def _word(self, element: Any) -> None:
        pieces = self._parts[-1][1]
        self._add(_JOIN if element.get("join") in ("left", "both") else " ")
        start = len(pieces)
        if "".join(element.itertext()).strip():
            self._visit_content(element, is_inline=True)
        elif local_name(element.getparent()) not in _WORDS and not element.get("artificial"):
            self._add(element.get("form") or element.get("word"))
        lemma = element.get("lemma") or next((child.get("entry") for child in element), None)
        if lemma and (written := _paragraphs("".join(pieces[start:]))):
            self._source.collector.lemmas[written, lemma] += 1
        after = element.getnext()
        is_before_mark = after is not None and local_name(after) == "pc" and (after.text or "(") in ".,;:!?)"
        is_joined = element.get("join") in ("right", "both") or is_before_mark
        self._add(_JOIN if is_joined else " ")

    def _speaker(self, element: Any) -> dict[str, str]:
        """By the list of people if it has the name, since a play's labels vary: Macb., Mac., MACBETH."""
        keys = element.get("who", "").replace("#", "").split()
        people = [self._people[key] for key in keys if key in self._people]
        names = [_text_of(next(person.iter("{*}persName", "{*}name"), person)) for person in people]
        label = _text_of(next(element.iterchildren("{*}speaker", "SPEAKER"), None)).rstrip(".:")
        columns = {name: element.get(name, "") for name in _SPEAKER_COLUMNS}
        if len(people) == 1:
            sex = people[0].find("{*}sex")
            columns["sex"] = people[0].get("sex", "") if sex is None else sex.get("value", "")
        return {
            "speaker": "; ".join(filter(None, names)) or element.get("name") or label or " ".join(keys)
        } | columns


def _paragraphs(marked: str) -> str:
    text = one_line(marked)
    if _JOIN in text or _LINE in text:
        text = _LINE_END.sub("\n", _JOINED.sub("", text))
        text = rejoined(text.encode()).decode().replace("\n", " ")
    return "\n".join(filter(None, map(str.strip, text.split(_PARAGRAPH))))
