"""The visible text of HTML, a paragraph a line."""

import re
from collections.abc import Iterable, Iterator, Mapping

from lxml import etree

from w2vgui.corpus.prose import LeftOut

SCRIPTS = "scripts and styles"
_UNSEEN = "text that the page doesn't show"
_HIDDEN = {
    **dict.fromkeys(("script", "style"), SCRIPTS),
    **dict.fromkeys(("head", "title", "template", "noscript", "iframe"), _UNSEEN),
    **dict.fromkeys(("svg", "math"), "drawings and formulas"),
    **dict.fromkeys(("rt", "rp"), "pronunciation guides"),
}
# Each of these takes in all that follows, until it is closed.
_GREEDY = "script|style|title|template|noscript|iframe|svg|math|head|textarea|xmp|plaintext|noembed|noframes"
_GREEDY_TAG = re.compile(rf"<(/?)({_GREEDY})(?:\s[^<>]*)?(?<!/)>|<!--|-->", re.IGNORECASE)
# In XHTML, <title/> is complete. An HTML parser would take the whole page for the title.
_SELF_CLOSED = re.compile(rf"<(?:{_GREEDY})(?:\s[^<>]*)?/>", re.IGNORECASE)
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


def stray_tags(text: str) -> set[int]:
    """Where the tags start that would hide the rest and are never closed, as in "the <script> tag"."""
    strays: set[int] = set()
    last: dict[str, int] = {}
    for tag in _GREEDY_TAG.finditer(text):
        name = (tag[2] or "comment").lower()
        if tag[1] or tag[0] == "-->":
            strays.discard(last.pop(name, -1))
        else:
            last[name] = tag.start()
            strays.add(tag.start())
    return strays


def with_stray_tags_as_words(text: str) -> str:
    strays = stray_tags(text)
    return _GREEDY_TAG.sub(lambda tag: f" {tag[2] or ''} " if tag.start() in strays else tag[0], text)


def visible_text(pieces: Iterable[str], leave_out: LeftOut) -> Iterator[str]:
    """No tree is built, so tags that are never closed can't nest too deep."""
    page = _Page(leave_out)
    parser = etree.HTMLParser(target=page, encoding="utf-8", huge_tree=True)
    parser.feed(b"<html>")
    for piece in pieces:
        parser.feed(_SELF_CLOSED.sub("", piece).encode(errors="replace"))
        yield page.take()
    parser.close()
    yield page.take()


class _Page:
    """What lxml tells about each tag and each run of text."""

    def __init__(self, leave_out: LeftOut) -> None:
        self._leave_out = leave_out
        self._hidden_as = _UNSEEN
        self._hidden_runs: list[str] = []
        self._lines: list[str] = []
        self._runs: list[str] = []
        self._hidden_depth = 0
        self._preformatted_depth = 0
        self._after_break = False

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self._count_hidden()
        if tag == "body":  # which ends a head that was never closed
            self._hidden_depth = 0
        style = attributes.get("style", "").replace(" ", "").lower()
        if title := attributes.get("title"):
            self._leave_out("links' titles and other tooltips", title)
        if self._hidden_depth or tag in _HIDDEN or "hidden" in attributes or "display:none" in style:
            self._hidden_as = _HIDDEN.get(tag, self._hidden_as if self._hidden_depth else _UNSEEN)
            self._hidden_depth += 1
        elif tag in _BLOCKS or (tag == "br" and self._after_break):  # two breaks make a paragraph
            self.close()
            self._preformatted_depth += tag == "pre"
        elif tag in ("br", "img"):
            self._runs.append(" ")
            self._after_break = tag == "br"
            self._leave_out("images' descriptions", attributes.get("alt", ""))

    def end(self, tag: str) -> None:
        if self._hidden_depth:
            self._count_hidden()
            self._hidden_depth -= 1
        elif tag in _BLOCKS:
            self.close()
            self._preformatted_depth -= tag == "pre"

    def data(self, text: str) -> None:
        if self._hidden_depth:
            self._hidden_runs.append(text)
        else:
            self._runs.append(text)
            self._after_break &= text.isspace()

    def comment(self, text: str) -> None:
        self._leave_out(_UNSEEN, text)

    def _count_hidden(self) -> None:
        if self._hidden_runs:
            self._leave_out(self._hidden_as, "".join(self._hidden_runs))
            self._hidden_runs.clear()

    def close(self) -> None:
        text = "".join(self._runs)
        self._runs.clear()
        parts = text.replace("\r", "").split("\n\n") if self._preformatted_depth else [text]
        self._lines += [f"{line}\n" for part in parts if (line := one_line(part))]

    def take(self) -> str:
        text = "".join(self._lines)
        self._lines.clear()
        return text
