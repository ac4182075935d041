"""The passages of a word, and the contexts that two words share, as pages for a TextView."""

import html

from w2vgui.analysis.evidence import Passage, SharedContext, Why
from w2vgui.qt.panels.query.text_view import coloured, muted, paragraph, passage_link
from w2vgui.qt.theme import theme
from w2vgui.workspace.evidence import WordInText


def lines_of(finding: WordInText | Why) -> list[Passage]:
    """What each link of the finding's page opens."""
    if isinstance(finding, WordInText):
        return finding.lines
    return [lines[0] for context in finding.contexts for lines in context.examples]


def page_of(finding: WordInText | Why) -> str:
    return _passages(finding) if isinstance(finding, WordInText) else _why(finding)


def message_page(text: str) -> str:
    return paragraph(muted(text))


def _passages(found: WordInText) -> str:
    shown = f" Here are {len(found.lines)}." if len(found.lines) < found.usage.count else ""
    lines = "".join(passage_link(i, line) for i, line in enumerate(found.lines))
    return message_page(found.usage.summary + shown) + _warnings([found.usage.note]) + lines


def _why(why: Why) -> str:
    rows = "".join(_context(i, context) for i, context in enumerate(why.contexts))
    lead = message_page(f"Words within {why.window} of both, the most telling first.") if rows else ""
    return f"{lead}{_warnings(why.notes)}<table width='100%' cellspacing='0'>{rows}</table>"


def _context(number: int, context: SharedContext) -> str:
    title = f"<b>{html.escape(context.word)}</b>"
    cells = ""
    for side, (count, lift, lines) in enumerate(
        zip(context.counts, context.lifts, context.examples, strict=True)
    ):
        figures = muted(f"{count:,} times, {lift:,.{1 if lift < 10 else 0}f}× chance")
        inner = paragraph(f"<small>{figures}</small>", gap=1) + passage_link(2 * number + side, lines[0])
        cells += f"<td width='50%' style='padding: 2px 4px 8px 4px'>{inner}</td>"
    band = f"padding: 2px 4px; background: {theme.colours.raised}"
    return f"<tr><td colspan='2' style='{band}'>{title}</td></tr><tr>{cells}</tr>"


def _warnings(notes: list[str]) -> str:
    return "".join(paragraph(coloured(note, theme.colours.warning)) for note in notes if note)
