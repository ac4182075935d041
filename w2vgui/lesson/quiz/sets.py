"""Sets of problems, and their export for a teacher."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

from w2vgui.core.errors import W2VError
from w2vgui.core.fields import Settings, checked_choices, setting
from w2vgui.core.files import atomic_write, write_csv
from w2vgui.lesson.quiz import basics, updates
from w2vgui.lesson.quiz.problem import Problem
from w2vgui.lesson.worked import rule_setting

# A chapter with several kinds of problem takes them in turn.
_KINDS: dict[int, list[Callable[[Random, str], Problem]]] = {
    1: [basics.count_pairs],
    2: [basics.spam_chance],
    3: [basics.context_loss],
    4: [basics.sgd_step],
    5: [basics.cosine],
    6: [basics.exam_loss, basics.log_sigmoid_slope],
    7: [updates.true_pairs_step],
    8: [updates.nce_step, updates.nce_loss],
    9: [updates.starting_loss, updates.noise_chance],
    10: [updates.analogy],
}


@dataclass(frozen=True)
class QuizSettings(Settings):
    seed: int = setting("Seed", "The same seed gives the same problems.", default=1, low=0, high=999_999)
    count: int = setting("Problems a chapter", "How many for each chapter.", default=2, low=1, high=100)
    rule: str = rule_setting()


@dataclass(frozen=True)
class QuizExample(QuizSettings):
    """The quiz as the window shows it, a chapter at a time."""

    chapter: int = setting("Chapter", "Which chapter's problems.", default=8, low=1, high=len(_KINDS))


def make_problem(chapter: int, index: int, settings: QuizSettings) -> Problem:
    if chapter not in _KINDS:
        raise W2VError(f"There is no chapter {chapter}. The chapters are 1 to {len(_KINDS)}.")
    random, kinds = Random(f"{settings.seed} {chapter} {index}"), _KINDS[chapter]
    while True:
        problem = kinds[index % len(kinds)](random, settings.rule)
        if problem.is_telling:
            return replace(problem, chapter=chapter)


@dataclass(frozen=True)
class Quiz:
    settings: QuizSettings
    problems: list[Problem]

    def __str__(self) -> str:
        """The questions, and then their answers, so that the sheet can be cut in two."""
        title = f"word2vec quiz (seed {self.settings.seed}, {self.settings.rule} rule)"
        numbered = list(enumerate(self.problems, 1))
        questions = [f"{i}. [Chapter {problem.chapter}] {problem.question}" for i, problem in numbered]
        answers = [
            "\n    ".join([f"{i}. {problem.answer_text}", *problem.solution]) for i, problem in numbered
        ]
        advice = "Give three decimal places. σ(z) = 1 / (1 + exp(−z))."
        return "\n\n".join([title, advice, *questions, f"Answers to the {title}", *answers])

    def save(self, path: str | Path) -> None:
        """Writes a table if the name ends in .csv, and otherwise a sheet of plain text."""
        if Path(path).suffix.lower() == ".csv":
            rows = [(p.chapter, p.question, p.answer_text, "\n".join(p.solution)) for p in self.problems]
            write_csv(Path(path), ["chapter", "question", "answer", "solution"], rows)
        else:
            with atomic_write(Path(path), "w") as file:
                print(self, file=file)


def quiz(chapters: Sequence[int] | int = (), **choices: int | str) -> Quiz:
    """Problems for these chapters, or for all. The choices are `seed`, `count` and `rule`."""
    settings = QuizSettings(**checked_choices(QuizSettings, choices))
    chapters = [chapters] if isinstance(chapters, int) else chapters
    numbers = range(settings.count)
    return Quiz(settings, [make_problem(c, i, settings) for c in chapters or _KINDS for i in numbers])
