"""The pages of the Lesson: ten chapters and three tools. Their text is in resources/lesson."""

import re
from dataclasses import dataclass

from w2vgui.core.resources import RESOURCES
from w2vgui.lesson.bayes import BayesExample
from w2vgui.lesson.company import CompanyExample
from w2vgui.lesson.geometry import DotExample
from w2vgui.lesson.logistic import LogisticExample
from w2vgui.lesson.movement import MovementExample
from w2vgui.lesson.prediction import PredictionExample
from w2vgui.lesson.quiz.sets import QuizExample
from w2vgui.lesson.real import RealExample
from w2vgui.lesson.regression import RegressionExample
from w2vgui.lesson.rules import RulesExample
from w2vgui.lesson.toy import GrowthExample, StepExample
from w2vgui.lesson.worked import OwnStep

CREDIT = (
    "After “Logistic Regression & word2vec”, lecture 10 of CS440/ECE448 by Mark Hasegawa-Johnson "
    "(public domain)."
)


@dataclass(frozen=True)
class Block:
    text: str  # Markdown, or TeX
    is_formula: bool


@dataclass(frozen=True)
class Page:
    key: str
    title: str
    example_type: type
    chapter: int = 0

    @property
    def heading(self) -> str:
        return f"{self.chapter}. {self.title}" if self.chapter else self.title

    def blocks(self) -> list[Block]:
        """The paragraphs. One between $$ and $$ is a formula."""
        text = (RESOURCES / "lesson" / f"{self.key}.md").read_text(encoding="utf-8")
        paragraphs = [" ".join(paragraph.split()) for paragraph in text.split("\n\n")]
        return [
            Block(p.strip("$"), True) if p.startswith("$$") else Block(_unbroken(p), False)
            for p in paragraphs
        ]


def _unbroken(text: str) -> str:
    """With no line break allowed beside an operator."""
    return re.sub(" ([=+−]) ", "\u00a0\\1\u00a0", text)


PAGES = (
    Page("company", "The company a word keeps", CompanyExample, 1),
    Page("bayes", "Bag of words", BayesExample, 2),
    Page("prediction", "CBOW and skip-gram", PredictionExample, 3),
    Page("regression", "Linear regression", RegressionExample, 4),
    Page("dot", "The dot product", DotExample, 5),
    Page("logistic", "The sigmoid and logistic regression", LogisticExample, 6),
    Page("growth", "Why noise?", GrowthExample, 7),
    Page("step", "One step of NCE", StepExample, 8),
    Page("rules", "From the lecture to word2vec", RulesExample, 9),
    Page("movement", "Meaning as movement", MovementExample, 10),
    Page("check", "Check my work", OwnStep),
    Page("quiz", "Quiz", QuizExample),
    Page("real", "On real data", RealExample),
)


def page_of(example: object) -> Page:
    return next(page for page in PAGES if type(example) is page.example_type)
