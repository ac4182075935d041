"""A text generated from the word families and templates in resources/samples."""

import random
import re
import tomllib
from collections.abc import Iterator
from functools import cache
from itertools import accumulate
from typing import Any

from w2vgui.core.resources import RESOURCES

CHAPTERS = 12
SEED = 1

_SLOT = re.compile(r"\{(\w+)\}")
_A_BEFORE_VOWEL = re.compile(r"\b([Aa]) (?=[aeioAEIO]|u(?!ni)|honest)")


def documents(first_edition: bool = False) -> Iterator[tuple[str, str]]:
    """The same chapters every time, with each sentence a passage."""
    chance = random.Random(SEED)
    lists = _load("lists.toml")
    chapters: list[list[str]] = [[] for _ in range(CHAPTERS)]
    for family in _load("families.toml").values():
        if first_edition:
            family |= {"ending": "", "reworded": {}, "rows_kept": None}
        homes = [chapters[family["chapter"] - 1]] if "chapter" in family else chapters
        sentences = list(_sentences(family, lists, chance))
        for home, sentence in zip(chance.choices(homes, k=len(sentences)), sentences, strict=True):
            home.append(f"{sentence[0].upper()}{sentence[1:]}.")
    for number, chapter in enumerate(chapters, 1):
        chapter.sort(key=lambda _: chance.random())
        text = "\n\n".join(chapter).replace("_", " ")
        yield f"Generated chapter {number}", _A_BEFORE_VOWEL.sub(r"\1n ", text) + "\n"


def _load(name: str) -> dict[str, Any]:
    return tomllib.loads((RESOURCES / "samples" / name).read_text(encoding="utf-8"))


def _sentences(family: dict[str, Any], lists: dict[str, str], chance: random.Random) -> Iterator[str]:
    """Every row in every template, equally often."""
    rows, templates = family["rows"].splitlines(), family["templates"].splitlines()
    repeats = round(family["sentences"] / len(rows) / len(templates))
    templates = [template + family.get("ending", "") for template in templates]
    for old, new in family.get("reworded", {}).items():
        templates = [template.replace(old, new) for template in templates]
    table = [dict(zip(family["columns"].split(), row.split(), strict=True)) for row in rows]
    peers = [row.get(name, name) for name in family.get("peers", "").split() for row in table]
    for row in table[: family.get("rows_kept")]:
        cells = lists | row
        for template in templates:
            slots = _SLOT.findall(template)
            draws = {slot: _draws(cells[slot], repeats, chance) for slot in slots if slot != "peer"}
            draws["peer"] = (chance.choices(peers, k=repeats) for _ in slots)
            yield from map(_SLOT.sub("{}", template).format, *(next(draws[slot]) for slot in slots))


def _draws(cell: str, times: int, chance: random.Random) -> Iterator[list[str]]:
    """The words for each use of a slot in one template, which differ within a sentence."""
    choices = cell.split(",")
    size = len(choices)
    picks = chance.choices(range(size), cum_weights=_falling_weights(size), k=times)
    while True:
        yield [choices[pick] for pick in picks]
        picks = [(pick + 1 + int(chance.random() * (size - 1) / 2)) % size for pick in picks]


@cache
def _falling_weights(count: int) -> list[float]:
    """As in real text, some words of a kind are commoner than others."""
    return list(accumulate(1 / (rank + 3) for rank in range(count)))
