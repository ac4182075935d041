"""Real English: the prose in the docstrings of the installed NumPy, SciPy and scikit-learn."""

import re
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

PACKAGES = ("numpy", "scipy", "sklearn")

# The sources are searched as text. Importing them is slow, and parsing them holds the GIL for too long.
_TRIPLE_QUOTED = re.compile(r'"""(.*?)"""', re.DOTALL)
_BLANK_LINE = re.compile(r"\n\s*\n")
_CODE = re.compile(r">>>|^\s*\.\. |^\s*(?:def|import|return|if|for) .*[:)]$|[;{}]$", re.MULTILINE)
_HEADING_OR_PARAMETER = re.compile(r"^.*\n\s*[-=]{3,}\s*$|^\s*[\w*, ]+ : .*$", re.MULTILINE)
_MARKUP = re.compile(r":math:`[^`]*`|:[\w:]+:(?=`)|\[\w+\]_|https?://\S+|[`*]")
_PLAIN_WORD = re.compile(r"(?<!\S)[A-Za-z][a-z-]*[.,;:]?(?!\S)")
_FEWEST_WORDS = 6
_PLAIN_SHARE = 0.75


def documents() -> Iterator[tuple[str, str]]:
    """A document for each module. A paragraph that is repeated from another is left out."""
    seen: set[str] = set()
    for name, path in _modules():
        paragraphs = [text for text in dict.fromkeys(prose(path.read_text("utf-8"))) if text not in seen]
        seen.update(paragraphs)
        if paragraphs:
            yield name, "\n\n".join(paragraphs) + "\n"


def _modules() -> Iterator[tuple[str, Path]]:
    for package in PACKAGES:
        spec = find_spec(package)
        assert spec and spec.origin, f"{package} is a dependency"
        folder = Path(spec.origin).parent
        for path in sorted(folder.rglob("*.py")):
            name = path.relative_to(folder.parent)
            if "tests" not in name.parts:
                yield name.as_posix(), path


def prose(source: str) -> Iterator[str]:
    """The paragraphs of a module's docstrings that are sentences, not examples, formulas or tables."""
    for docstring in _TRIPLE_QUOTED.findall(source):
        for paragraph in _BLANK_LINE.split(docstring):
            if _CODE.search(paragraph):
                continue
            for part in _HEADING_OR_PARAMETER.split(paragraph):
                words = _MARKUP.sub("", part).split()
                text = " ".join(words)
                if len(words) >= _FEWEST_WORDS and len(_PLAIN_WORD.findall(text)) >= _PLAIN_SHARE * len(
                    words
                ):
                    yield text
