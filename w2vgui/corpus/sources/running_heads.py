"""The titles and page numbers that are printed on page after page."""

import re

RUNNING_HEADS = "running heads and page numbers"

_DIGITS = re.compile(r"\d+")
_NEARBY_PAGES = 4  # on each side: left and right pages often differ, and a chapter's title soon changes
_FEWEST_OTHERS = 2
_DEPTH = 2  # lines at the top, and at the bottom


def without_running_heads(pages: list[str]) -> tuple[list[str], list[str]]:
    """The pages, and the lines that were left out."""
    lines = [page.strip().splitlines() for page in pages]
    heads = []
    for edge in (0, -1) * _DEPTH:
        # A page with little else, such as a slide or a form's answer, keeps what it has.
        keys = [_DIGITS.sub("0", page[edge]).strip() if len(page) > _DEPTH else "" for page in lines]
        for number, key in enumerate(keys):
            nearby = keys[max(0, number - _NEARBY_PAGES) : number + _NEARBY_PAGES + 1]
            if key and nearby.count(key) > _FEWEST_OTHERS:
                heads.append(lines[number].pop(edge))
    return ["\n".join(page) for page in lines], heads
