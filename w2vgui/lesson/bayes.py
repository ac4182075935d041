"""Chapter 2: a naive Bayes spam filter."""

import math
from collections import Counter
from dataclasses import dataclass

from w2vgui.core.errors import W2VError
from w2vgui.core.fields import Settings, setting
from w2vgui.lesson.notation import read_sentences
from w2vgui.training.reference import sigmoid


@dataclass(frozen=True)
class BayesExample(Settings):
    spam: str = setting(
        "Spam", "One mail to a line.", default="win free money now\nclaim your free prize\nfree money for you"
    )
    ham: str = setting(
        "Ham (wanted mail)",
        "One mail to a line.",
        default="lunch at noon today\nnotes for your lecture\nare you free for lunch",
    )
    mail: str = setting("New mail", "The mail to judge.", default="win money for your lecture")


@dataclass(frozen=True)
class Factor:
    word: str
    spam_count: int
    ham_count: int
    given_spam: float
    given_ham: float

    @property
    def ratio(self) -> float:
        return self.given_spam / self.given_ham


@dataclass(frozen=True)
class Judgement:
    prior_odds: float
    factors: list[Factor]
    unknown: list[str]  # in neither pile, so they say nothing
    totals: tuple[int, int]  # what the counts in spam and in ham are divided by

    @property
    def log_odds(self) -> float:
        return math.log(self.prior_odds) + sum(math.log(factor.ratio) for factor in self.factors)

    @property
    def odds(self) -> float:
        return self.prior_odds * math.prod(factor.ratio for factor in self.factors)

    @property
    def spam_chance(self) -> float:
        return float(sigmoid(self.log_odds))


def judge(example: BayesExample) -> Judgement:
    """Each count has 1 added, so that one unseen word can't make a whole product zero."""
    spam_mails, ham_mails = read_sentences(example.spam), read_sentences(example.ham)
    if not spam_mails or not ham_mails:
        raise W2VError("The filter needs at least one spam mail and one ham mail to learn from.")
    spam, ham = (Counter(word for mail in mails for word in mail) for mails in (spam_mails, ham_mails))
    known = spam.keys() | ham.keys()
    words = [word for line in read_sentences(example.mail) for word in line]
    totals = spam.total() + len(known), ham.total() + len(known)
    factors = [
        Factor(w, spam[w], ham[w], (spam[w] + 1) / totals[0], (ham[w] + 1) / totals[1])
        for w in words
        if w in known
    ]
    unknown = [word for word in words if word not in known]
    return Judgement(len(spam_mails) / len(ham_mails), factors, unknown, totals)
