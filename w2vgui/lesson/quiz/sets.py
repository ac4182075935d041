"""Sets of problems, and their export for a teacher."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import count, islice
from pathlib import Path
from random import Random

from w2vgui.core.errors import W2VError
from w2vgui.core.fields import Settings, checked_choices, setting
from w2vgui.core.files import atomic_write, check_promise, write_csv
from w2vgui.lesson.quiz import basics, updates
from w2vgui.lesson.quiz.ideas import idea
from w2vgui.lesson.quiz.problem import Problem
from w2vgui.lesson.worked import rule_setting

KINDS = {"PDF document": ".pdf", "Plain text": ".txt", "Table": ".csv"}
Kind = Callable[[Random, str], Problem]
_CALCULATIONS: dict[int, list[Kind]] = {
    1: [basics.count_pairs, basics.count_contexts],
    2: [basics.spam_chance, basics.smoothed_chance],
    3: [basics.context_loss, basics.counted_chance],
    4: [basics.sgd_step, basics.squared_error],
    5: [basics.cosine, basics.dot_from_angle],
    6: [basics.exam_loss, basics.log_sigmoid_slope],
    7: [updates.true_pairs_step, updates.noise_push],
    8: [partial(updates.nce, quantity) for quantity in ("new-v", "loss", "gradient")],
    9: [updates.starting_loss, updates.noise_chance, updates.window_chance],
    10: [updates.analogy, updates.parallelogram_gap],
}
_DRAWS = 300  # without a new problem, after which a kind has run out


@dataclass(frozen=True)
class QuizSettings(Settings):
    seed: int = setting("Seed", "The same seed gives the same problems.", default=1, low=0, high=999_999)
    count: int = setting("Problems a chapter", "How many for each chapter.", default=2, low=1, high=100)
    rule: str = rule_setting()


@dataclass(frozen=True)
class QuizExample(QuizSettings):
    """The quiz as the window shows it, a chapter at a time."""

    chapter: int = setting("Chapter", "Which chapter's problems.", default=8, low=1, high=len(_CALCULATIONS))


def problems_of(chapter: int, settings: QuizSettings) -> Iterator[Problem]:
    """Without end. The kinds take turns, and no question comes again until every kind has run out."""
    if chapter not in _CALCULATIONS:
        raise W2VError(f"There is no chapter {chapter}. The chapters are 1 to {len(_CALCULATIONS)}.")
    first, *others = _CALCULATIONS[chapter]
    for lap in count():
        random, asked = Random(f"{settings.seed} {chapter} {lap}"), set()
        turns: list[Kind] = [first, partial(idea, chapter), *others]
        while turns:
            kind = turns.pop(0)
            for problem in (kind(random, settings.rule) for _ in range(_DRAWS)):
                stem = problem.question.partition("\n")[0]  # shuffled options make no new question
                if stem not in asked and problem.is_telling:
                    asked.add(stem)
                    turns.append(kind)
                    yield replace(problem, chapter=chapter)
                    break


def make_problem(chapter: int, index: int, settings: QuizSettings) -> Problem:
    return next(islice(problems_of(chapter, settings), index, None))


@dataclass(frozen=True)
class Quiz:
    settings: QuizSettings
    problems: list[Problem]
    answers: bool = True  # whether printing and `save` give them after the questions

    def __str__(self) -> str:
        return _as_text(self._parts())

    @property
    def key(self) -> str:
        """Each question with its answer and working."""
        return _as_text([self._key(with_questions=True)])

    def save(self, path: str | Path) -> None:
        """Writes a PDF, a CSV table or plain text, as the name's ending says."""
        self._write(path, self._parts(), self.answers)

    def save_key(self, path: str | Path) -> None:
        self._write(path, [self._key(with_questions=True)], with_answers=True)

    @property
    def _title(self) -> str:
        return f"word2vec quiz (seed {self.settings.seed}, {self.settings.rule} rule)"

    def _parts(self) -> list[list[str]]:
        """Each is a title and its paragraphs. A sheet to hand out has no seed, which would give its key."""
        advice = "Give three decimal places, or the letter of your choice. σ(z) = 1 / (1 + exp(−z))."
        questions = [_item(i, _asked(problem)) for i, problem in enumerate(self.problems, 1)]
        if not self.answers:
            return [["word2vec quiz", advice, *questions]]
        return [[self._title, advice, *questions], self._key(with_questions=False)]

    def _key(self, *, with_questions: bool) -> list[str]:
        items = [
            _item(i, f"{_asked(p)}\nAnswer: " * with_questions + p.answer_text, *p.solution)
            for i, p in enumerate(self.problems, 1)
        ]
        return [f"Answers to the {self._title}", *items]

    def _write(self, path: str | Path, parts: list[list[str]], with_answers: bool) -> None:
        check_promise(path, *KINDS.values())
        suffix = Path(path).suffix.lower()
        if suffix == ".csv":
            header = ["chapter", "question", "answer", "solution"][: 4 if with_answers else 2]
            rows = [(p.chapter, p.question, p.answer_text, "\n".join(p.solution)) for p in self.problems]
            write_csv(path, header, [row[: len(header)] for row in rows])
        elif suffix == ".pdf":
            from w2vgui.lesson.quiz.printing import write_pdf  # matplotlib is slow to import

            write_pdf(path, parts)
        else:
            with atomic_write(path, "w") as file:
                print(_as_text(parts), file=file)


def _asked(problem: Problem) -> str:
    return f"[Chapter {problem.chapter}] {problem.question}"


def _item(number: int, *lines: str) -> str:
    return f"{number}. " + "\n".join(lines).replace("\n", "\n    ")


def _as_text(parts: list[list[str]]) -> str:
    return "\n\n".join(paragraph for part in parts for paragraph in part)


def quiz(chapters: Sequence[int] | int = (), *, answers: bool = True, **choices: int | str) -> Quiz:
    """Problems for these chapters, or for all. The choices are `seed`, `count` and `rule`."""
    settings = QuizSettings(**checked_choices(QuizSettings, choices))
    wanted = dict.fromkeys([chapters] if isinstance(chapters, int) else chapters) or _CALCULATIONS
    problems = [each for chapter in wanted for each in islice(problems_of(chapter, settings), settings.count)]
    return Quiz(settings, problems, answers)
