"""What was done to the text, in sentences."""

from collections import Counter

from w2vgui.core.errors import W2VError
from w2vgui.core.limits import MAX_WORD_LENGTH
from w2vgui.core.vocabulary import Vocabulary
from w2vgui.core.wording import number_of
from w2vgui.corpus.words import TOO_LONG

_PLACEHOLDERS = {
    "<email>": "e-mail addresses",
    "<url>": "links",
    "<number>": "long numbers",
    TOO_LONG: f"words of over {MAX_WORD_LENGTH} characters",
}
_TALLIED = {
    "wrapped": ("Joined the wrapped lines of {} into paragraphs.", "document"),
    "empty": ("Left out {}, with no text.", "empty record"),
    "overfull": ("Kept the extra cells of {} as part of the text.", "overfull row"),
    "attached": ("Left out {} in the mail.", "attachment"),
    "tagged words": ("Read {} without their annotations.", "token"),
    "tagged": ("Left out the HTML tags of {}, and decoded their entities.", "cell"),
}


def tally_notes(tally: Counter[str], decoded: dict[str, str]) -> list[str]:
    notes = [note.format(number_of(tally[key], noun)) for key, (note, noun) in _TALLIED.items() if tally[key]]
    return notes + [
        f"Read {number_of(count, 'file')} as {encoding}, which gives {example}. "
        "If that looks wrong, choose the encoding (--encoding), such as utf-8."
        for encoding, example in decoded.items()
        if (count := tally[f"encoding {encoding}"])
    ]


def placeholder_notes(vocabulary: Vocabulary) -> list[str]:
    # Searching the list is quicker than building the vocabulary's index, which training doesn't need.
    words = vocabulary.words
    counts = {word: vocabulary.counts[words.index(word)] for word in _PLACEHOLDERS.keys() & words}
    return [
        f"{word} stands for {what} ({counts[word]:,})."
        for word, what in _PLACEHOLDERS.items()
        if word in counts
    ]


def frequent_words(vocabulary: Vocabulary, min_count: int, name: str) -> Vocabulary:
    """The words that occur at least `min_count` times, of which there must be one."""
    if size := vocabulary.size_at(min_count):
        return vocabulary.part(0, size)
    raise W2VError(
        f"No word in {name} reaches the minimum count of {min_count:,}. It has "
        f"{number_of(int(vocabulary.counts.sum()), 'word')}, {len(vocabulary):,} different; the commonest, "
        f"{vocabulary.words[0]!r}, occurs {number_of(int(vocabulary.counts[0]), 'time')}. "
        "Lower the minimum count (--min-count) or add more text."
    )
