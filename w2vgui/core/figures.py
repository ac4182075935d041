"""Figures fit for a paper, drawn without a window."""

import io
import re
import threading
import time
import warnings
from base64 import b64encode
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ft2font import FT2Font
from matplotlib.text import Text

from w2vgui.core.colours import LIGHT
from w2vgui.core.files import Paths, atomic_write
from w2vgui.core.picture_paths import FIGURES, check_picture_path

DPI = 300
FONT_SIZE = 8
_FONT = "DejaVu Sans"  # it comes with matplotlib, and few fonts that replace it in an SVG are wider
_SAVING = threading.Lock()  # matplotlib's settings are global
_CONTROLS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def new_figure(width: float = 7.0, height: float = 4.0, **options: Any) -> Figure:
    """Sizes are in inches."""
    return Figure((width, height), facecolor=LIGHT.surface, **options)


def style_axes(axes: Axes) -> None:
    axes.spines[["top", "right"]].set_visible(False)
    axes.spines[["left", "bottom"]].set_color(LIGHT.faint)
    axes.tick_params(color=LIGHT.faint, labelcolor=LIGHT.muted, labelsize=FONT_SIZE)
    for label in (axes.xaxis.label, axes.yaxis.label):
        label.set(fontsize=FONT_SIZE + 1, color=LIGHT.text)


def save_figure(figure: Figure, path: str | Path, inputs: Paths = ()) -> None:
    """As PNG or SVG, by the name's suffix."""
    check_picture_path(path, kinds=FIGURES)
    with atomic_write(path, "wb", inputs) as file:
        file.write(_rendered(figure, Path(path).suffix.lower()[1:]))


def as_image(figure: Figure) -> str:
    """As an image, a figure can be saved from a page, and its ids and styles can't clash with another's."""
    svg = _rendered(figure, "svg")
    return "data:image/svg+xml;base64," + b64encode(svg[svg.index(b"<svg") :]).decode()


@contextmanager
def drawing(settings: Any) -> Iterator[None]:
    """For writing figures with these settings of matplotlib's."""
    with _SAVING, matplotlib.rc_context(settings), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        yield


def _rendered(figure: Figure, kind: str) -> bytes:
    """Any text may be a user's: none is read as TeX, and each gets fonts that have its letters."""
    for text in figure.findobj(Text):
        text.set(parse_math=False, fontfamily=fonts_for(text.get_text()))
    # Text stays text, so that it can be searched and edited; no date, so that a figure repeats exactly.
    metadata = dict.fromkeys(("Date", "Creator", "Format", "Type")) if kind == "svg" else None
    file = _PoliteFile()
    with drawing({"svg.fonttype": "none", "svg.hashsalt": "w2vgui"}):
        figure.savefig(file, format=kind, dpi=DPI, metadata=metadata)
    return printable(file.getvalue().decode()).encode() if kind == "svg" else file.getvalue()


class _PoliteFile(io.BytesIO):
    """Drawing thousands of shapes drops and retakes the GIL too quickly for the window ever to get it."""

    _paused = 0.0

    def write(self, data: Any) -> int:
        if time.perf_counter() - self._paused > 0.001:
            time.sleep(0.0001)
            self._paused = time.perf_counter()
        return super().write(data)


def printable(text: str) -> str:
    """XML has no way to write a control character."""
    return _CONTROLS.sub("\ufffd", text)  # str.translate would hold the GIL ten times as long


def fonts_for(text: Iterable[str]) -> list[str]:
    families = (_family_with(letter) for letter in text if not letter.isascii())
    return list(dict.fromkeys([_FONT, *families, "sans-serif"]))


@cache
def _family_with(letter: str) -> str:
    return next((family for family, path in _installed() if ord(letter) in _letters(path)), _FONT)


@cache
def _installed() -> list[tuple[str, str]]:
    """Each family's plain face, sans-serif first."""
    plain = [
        font for font in font_manager.fontManager.ttflist if (font.style, font.weight) == ("normal", 400)
    ]
    faces = {(font.name, font.fname) for font in plain if not font.name.startswith(("Last", "."))}
    return sorted(faces, key=lambda face: (face[0] != _FONT, "Sans" not in face[0], face))


@cache
def _letters(path: str) -> frozenset[int]:
    try:
        return frozenset(FT2Font(path).get_charmap())
    except (OSError, RuntimeError):  # removed since matplotlib listed it, or damaged
        return frozenset()
