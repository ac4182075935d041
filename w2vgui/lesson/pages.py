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
    short_title: str = ""

    @property
    def tab(self) -> str:
        return f"{self.chapter} {self.short_title}" if self.chapter else self.short_title or self.title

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
    """With no line break allowed beside an operator, or after a logarithm's sign."""
    text = text.replace(" ln ", " ln\u00a0")
    return re.sub(" ([=+−|]) ", "\u00a0\\1\u00a0", text).replace("|\u00a0", "|\u2060\u00a0")


PAGES = (
    Page("company", "The company a word keeps", CompanyExample, 1, "Company"),
    Page("bayes", "Bag of words", BayesExample, 2, "Bags"),
    Page("prediction", "CBOW and skip-gram", PredictionExample, 3, "Skip-gram"),
    Page("regression", "Linear regression", RegressionExample, 4, "Descent"),
    Page("dot", "The dot product", DotExample, 5, "Dot"),
    Page("logistic", "The sigmoid and logistic regression", LogisticExample, 6, "Sigmoid"),
    Page("growth", "Why noise?", GrowthExample, 7, "Noise"),
    Page("step", "One step of NCE", StepExample, 8, "NCE"),
    Page("rules", "From the lecture to word2vec", RulesExample, 9, "word2vec"),
    Page("movement", "Meaning as movement", MovementExample, 10, "Analogy"),
    Page("check", "Check my work", OwnStep),
    Page("quiz", "Quiz", QuizExample),
    Page("real", "On real data", RealExample),
)


def page_of(example: object) -> Page:
    return next(page for page in PAGES if type(example) is page.example_type)
