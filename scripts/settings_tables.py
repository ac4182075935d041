"""Rewrites the tables of docs/settings.md from the code."""

import re
from pathlib import Path

from w2vgui.core.fields import describe
from w2vgui.core.train_settings import RULES, TrainSettings
from w2vgui.training.defaults import BLEND_BY_SIZE, BLEND_SIZED, BY_SIZE, SIZED

PAGE = Path(__file__).parent.parent / "docs" / "settings.md"


def table(header, rows):
    return "".join(f"| {' | '.join(map(str, row))} |\n" for row in [header, ["---"] * len(header), *rows])


def default_of(setting):
    if setting.default is None:
        return "by rule" if setting.name in RULES["word2vec"] else "automatic"
    return ("no", "yes")[setting.default] if setting.kind is bool else setting.default


def by_size(names, rows):
    sizes = [(f"{least:,}", *(f"{value:g}" for value in row)) for least, row in reversed(rows.items())]
    return table(["Words, at least", *(describe(TrainSettings)[name].label for name in names)], sizes)


def refreshed(text):
    settings = describe(TrainSettings)
    flags = [(f"`{s.flag}`", default_of(s), s.allowed, s.help) for s in settings.values()]
    tables = [
        table(["Flag", "Default", "Values", "Meaning"], flags),
        by_size(SIZED, BY_SIZE),
        by_size(BLEND_SIZED, BLEND_BY_SIZE),
    ]
    return re.sub(r"(?m)(^\|.*\n)+", lambda _: tables.pop(0), text, count=len(tables))


if __name__ == "__main__":
    PAGE.write_text(refreshed(PAGE.read_text("utf-8")), "utf-8")
