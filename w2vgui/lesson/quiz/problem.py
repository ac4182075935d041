"""A problem, and the marking of an answer to it."""

from dataclasses import dataclass

import numpy as np

from w2vgui.core.errors import W2VError
from w2vgui.lesson.notation import number, read_vector, vector
from w2vgui.lesson.slips import Mark, Slips, Value, distance

# Two decimal places pass, and so does rounding to three along the way.
TOLERANCE = 0.006
LETTERS = "abcdef"


@dataclass(frozen=True, eq=False)
class Problem:
    question: str
    answer: Value
    solution: list[str]
    slips: Slips
    rule: str = ""  # named wherever the two rules give different answers
    chapter: int = 0

    @property
    def answer_text(self) -> str:
        text = vector(self.answer, 3) if isinstance(self.answer, np.ndarray) else number(self.answer, 3)
        return f"{text}  ({self.rule} rule)" if self.rule else text

    @property
    def form(self) -> str:
        count = np.size(self.answer)
        return "one number" if count == 1 else f"{count} numbers with commas between"

    @property
    def is_telling(self) -> bool:
        """Whether the right answer and all the slips can be told apart."""
        values = [self.answer, *self.slips.values()]
        return not any(_near(a, b, 3 * TOLERANCE) for i, a in enumerate(values) for b in values[:i])

    def mark(self, answer: str) -> Mark:
        given = read_vector(answer, "The answer")
        if len(given) != np.size(self.answer):
            raise W2VError(
                f"The answer must be {self.form}, such as {', '.join(['0.25'] * np.size(self.answer))}."
            )
        if _near(given, self.answer, TOLERANCE):
            return Mark(True, f"Correct: {self.answer_text}")
        for comment, value in self.slips.items():
            if _near(given, value, TOLERANCE):
                return Mark(False, f"Not quite. {comment}")
        if _near(given, self.answer, 0.05):
            return Mark(False, "Close. Keep three decimal places as you work.")
        return Mark(False, "That isn't it. Try again, or look at the worked solution.")


class Choice(Problem):
    """Its options follow the question, a line each. The answer and the slips are their indexes."""

    @property
    def answer_text(self) -> str:
        return f"({LETTERS[int(self.answer)]})"

    @property
    def form(self) -> str:
        return f"one letter, from a to {LETTERS[len(self.slips)]}"

    def mark(self, answer: str) -> Mark:
        letters, letter = list(LETTERS[: len(self.slips) + 1]), answer.strip("(). ").lower()
        if letter not in letters:
            raise W2VError(f"The answer must be {self.form}.")
        return super().mark(str(letters.index(letter)))


def _near(one: Value, other: Value, tolerance: float) -> bool:
    return distance(one, other) <= tolerance
