"""Rich Text Format."""

import re

import regex
from striprtf.striprtf import rtf_to_text

from w2vgui.corpus.sources.source import Source
from w2vgui.corpus.sources.xml_text import RUNNING_HEADS

_RUNNING_HEAD = regex.compile(r"(?s)\{\\(?:header|footer)[lrf]?\b((?:[^{}\\]++|\\.|\{(?1)\})*+)\}")
_PICTURE = re.compile(r"(?i)\b[0-9a-f]{60}[0-9a-f\r\n]{200,}")  # striprtf would walk through each digit
_FOOTNOTE = re.compile(r"\{(?:\\\*)?\\footnote\b")


def rtf_text(source: Source) -> str:
    text = (
        source.head(source.size)
        .removeprefix(b"\xef\xbb\xbf")
        .decode("utf-16" if source.is_utf16 else "cp1252", "replace")
    )
    text = text.replace("\\fldinst{", "\\fldinst {")  # or striprtf adds each link's address
    text = _FOOTNOTE.sub("{ ", _PICTURE.sub("", text))  # it would drop footnotes
    for head in _RUNNING_HEAD.findall(text):
        source.leave_out(RUNNING_HEADS, rtf_to_text(f"{{{head}}}", errors="replace"))
    source.report(1)
    text = rtf_to_text(re.sub(r"\\line\b ?", r"\\u11?", text), errors="replace")
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # RTF has emoji in halves
