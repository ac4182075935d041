"""The largest input that is accepted. Past a limit, work is refused before it starts."""

import sys

from w2vgui.core.errors import W2VError

MAX_WORDS = 4_000_000_000
MAX_VOCABULARY = 50_000_000
MAX_DIM = 4096
MAX_WORD_LENGTH = 100
MAX_PASSAGE_BYTES = 10_000  # a longer line is read as several passages
MAX_ARCHIVE_EXPANSION = 1000
FREE_EXPANSION_BYTES = 100_000_000  # any archive may expand this far
MAX_ARCHIVE_DEPTH = 8
MAX_NESTING = 100


def require_memory(size: int, what: str, advice: str) -> None:
    """Refuses work that needs `size` more bytes than this computer can give."""
    import psutil

    memory = psutil.virtual_memory()
    # Windows and macOS grow their swap as needed, and psutil fails to read it on some Windows computers.
    most = memory.available + psutil.swap_memory().free if sys.platform == "linux" else memory.total
    if size > most:
        raise W2VError(
            f"{what} would need {size / 1e9:.1f} GB of memory; {most / 1e9:.1f} GB can be had. {advice}"
        )
