"""The colours of the window and of exported figures. The categories stay apart for colour-blind readers."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Colours:
    is_dark: bool
    window: str  # behind the panels
    surface: str  # behind plots, tables and fields
    raised: str  # buttons, and whatever is under the pointer
    border: str
    text: str
    muted: str  # captions and axes
    faint: str  # what is disabled or in the background
    accent: str
    on_accent: str
    accent_soft: str  # selections and bars, under ordinary text
    good: str
    warning: str
    error: str
    highlight: str  # behind a matched word
    categories: tuple[str, ...]

    def category(self, index: int) -> str:
        return self.categories[index % len(self.categories)]


# The categories start with Okabe and Ito's palette and go on with Paul Tol's, shaded for each background.
LIGHT = Colours(
    is_dark=False,
    window="#f3f4f7",
    surface="#ffffff",
    raised="#e9ebf0",
    border="#d3d7df",
    text="#1b1f27",
    muted="#5b6372",
    faint="#a3aab7",
    accent="#1f66d0",
    on_accent="#ffffff",
    accent_soft="#d6e4fa",
    good="#00795a",
    warning="#9a5b00",
    error="#bd2c22",
    highlight="#ffe9a8",
    categories=(
        *("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00"),
        *("#56b4e9", "#882255", "#999933", "#332288", "#44aa99"),
    ),
)
DARK = Colours(
    is_dark=True,
    window="#1d2026",
    surface="#14161b",
    raised="#2b2f38",
    border="#383d48",
    text="#e6e9ef",
    muted="#9da5b4",
    faint="#5f6776",
    accent="#6aa5ff",
    on_accent="#0c1320",
    accent_soft="#263c5f",
    good="#4cc9a0",
    warning="#f0b552",
    error="#ff8579",
    highlight="#5c4a12",
    categories=(
        *("#56b4e9", "#f0803c", "#2fc496", "#e094bf", "#f0e442"),
        *("#4d86e0", "#ee6677", "#bbcc33", "#aa99ff", "#99ddcc"),
    ),
)
