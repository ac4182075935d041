"""The visible text of HTML, a paragraph a line."""

import re
from collections.abc import Iterable, Iterator, Mapping

from lxml import etree

_HIDDEN = {"script", "style", "head", "title", "template", "noscript", "svg", "math", "iframe", "rt", "rp"}
_BLOCKS = {
    *("address", "article", "aside", "blockquote", "body", "button", "caption", "center", "dd", "details"),
    *("div", "dl", "dt", "figcaption", "figure", "footer", "form", "h1", "h2", "h3", "h4", "h5", "h6"),
    *("header", "hr", "label", "legend", "li", "main", "nav", "ol", "option", "p", "pre", "section"),
    *("summary", "table", "td", "textarea", "th", "tr", "ul"),
}
# Signs of HTML that prose about "x <y" or "the <b> tag" doesn't have.
MARKUP = re.compile(
    r"<br ?/?>|</(?:[abipu]|em|strong|div|span|li|h[1-6]|font|code|pre|td)>|<p>\S|<img [^<>]*src="
    r"|&(?:amp|lt|gt|quot|apos|nbsp|[lr][sd]quo|[mn]dash|hellip|[a-z](?:acute|grave|uml)|#\d{2,6}|#x[\da-f]{2,5});",
    re.IGNORECASE,
)


def one_line(text: str) -> str:
    return " ".join(text.split())


def visible_text(pieces: Iterable[str]) -> Iterator[str]:
    """No tree is built, so tags that are never closed can't nest too deep."""
    page = _Page()
    parser = etree.HTMLParser(target=page, encoding="utf-8", huge_tree=True)
    parser.feed(b"<html>")
    for piece in pieces:
        parser.feed(piece.encode(errors="replace"))
        yield page.take()
    parser.close()
    yield page.take()


class _Page:
    """What lxml tells about each tag and each run of text."""

    def __init__(self) -> None:
        self._lines: list[str] = []
        self._runs: list[str] = []
        self._hidden_depth = 0
        self._preformatted_depth = 0
        self._after_break = False

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if tag == "body":  # which ends a head that was never closed
            self._hidden_depth = 0
        style = attributes.get("style", "").replace(" ", "").lower()
        if self._hidden_depth or tag in _HIDDEN or "hidden" in attributes or "display:none" in style:
            self._hidden_depth += 1
        elif tag in _BLOCKS or (tag == "br" and self._after_break):  # two breaks make a paragraph
            self.close()
            self._preformatted_depth += tag == "pre"
        elif tag in ("br", "img"):
            self._runs.append(" ")
            self._after_break = tag == "br"

    def end(self, tag: str) -> None:
        if self._hidden_depth:
            self._hidden_depth -= 1
        elif tag in _BLOCKS:
            self.close()
            self._preformatted_depth -= tag == "pre"

    def data(self, text: str) -> None:
        if not self._hidden_depth:
            self._runs.append(text)
            self._after_break &= text.isspace()

    def close(self) -> None:
        text = "".join(self._runs)
        self._runs.clear()
        parts = text.replace("\r", "").split("\n\n") if self._preformatted_depth else [text]
        self._lines += [f"{line}\n" for part in parts if (line := one_line(part))]

    def take(self) -> str:
        text = "".join(self._lines)
        self._lines.clear()
        return text
