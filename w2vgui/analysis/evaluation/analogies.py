"""Answers many analogies at once, by 3CosAdd."""

from collections.abc import Callable, Iterator

import numpy as np

from w2vgui.core.arrays import Floats, Ints
from w2vgui.core.progress import Progress

_WORDS_AT_ONCE = 256


def best_answers(
    unit: Floats, questions: Ints, spellings_of: Callable[[int], list[int]], progress: Progress
) -> list[int]:
    """For each row (a, b, c), the word nearest to b - a + c that is none of the three.

    Questions share their words, and a dot product is linear. So each word's cosines are found once,
    and a question costs two additions for each candidate, not a product of vectors.
    """
    answers: list[int] = []
    scores = np.empty(len(unit), unit.dtype)
    for words, group in _groups(questions.tolist()):
        progress("Answering analogies", len(answers) / len(questions))
        cosines = dict(zip(words, unit[words] @ unit.T, strict=True))
        spellings = {word: spellings_of(word) for word in words}
        for a, b, c in group:
            np.subtract(cosines[b], cosines[a], out=scores)
            scores += cosines[c]
            for word in spellings[a] + spellings[b] + spellings[c]:
                scores[word] = -np.inf
            answers.append(int(scores.argmax()))
    return answers


def _groups(questions: list[list[int]]) -> Iterator[tuple[list[int], list[list[int]]]]:
    """Runs of questions with few words between them, which bounds the memory."""
    words: set[int] = set()
    start = 0
    for end, question in enumerate(questions, 1):
        words.update(question)
        if len(words) >= _WORDS_AT_ONCE or end == len(questions):
            yield list(words), questions[start:end]
            words, start = set(), end
