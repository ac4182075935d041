"""Paragraphs of text as the pages of a PDF."""

import re
import textwrap
from collections.abc import Iterator
from pathlib import Path

from matplotlib.backends.backend_pdf import PdfPages

from w2vgui.core.figures import drawing, new_figure
from w2vgui.core.files import atomic_write

_PAGE, _MARGIN = (8.27, 11.0), 0.8  # inches; it fits both A4 and Letter
_POINTS, _LINES, _LETTERS = 10, 46, 82


def write_pdf(path: str | Path, parts: list[list[str]]) -> None:
    """Each part starts a page, and its first paragraph is its title."""
    # TrueType, so that the text can be searched and copied.
    with atomic_write(path) as file, drawing({"pdf.fonttype": 42}), PdfPages(file) as pdf:
        for part in parts:
            for lines in _pages(part):
                page = new_figure(*_PAGE)
                for i, line in enumerate(lines):
                    down = _MARGIN + i * (_PAGE[1] - 2 * _MARGIN) / _LINES
                    weight = "bold" if line == part[0] else "normal"
                    place = _MARGIN / _PAGE[0], 1 - down / _PAGE[1]
                    page.text(*place, line, size=_POINTS, weight=weight, family="DejaVu Sans")
                pdf.savefig(page)


def _pages(paragraphs: list[str]) -> Iterator[list[str]]:
    """No paragraph is split between two."""
    page: list[str] = []
    for paragraph in paragraphs:
        # A line breaks neither within a vector nor beside = or |.
        glued = re.sub(r"(?<=\d,) (?=[−\d])| (?=[=|])|(?<=[=|]) ", "\u00a0", paragraph)
        lines = [
            wrapped.replace("\u00a0", " ")
            for line in glued.splitlines()
            for wrapped in textwrap.wrap(line, _LETTERS, subsequent_indent="    ")
        ]
        if len(page) + len(lines) > _LINES:
            yield page
            page = []
        page += [*lines, ""]
    yield page
