"""Chapter 2."""

from PySide6.QtWidgets import QLayout

from w2vgui.lesson.bayes import BayesExample, judge
from w2vgui.lesson.notation import number
from w2vgui.qt.panels.lesson.demo import Demo, readout
from w2vgui.qt.widgets.controls import column, row
from w2vgui.qt.widgets.table import Column, Table


def _chance_in(pile: str) -> Column:
    titles = f"P(w | {pile})", f"Count in {pile}", f"Divisor for {pile}"
    return Column(titles[0], "s", show=lambda cell: "({1} + 1) / {2}".format(*cell), exported=titles)


_COLUMNS = [
    Column("Word"),
    *map(_chance_in, ("spam", "ham")),
    Column("Factor", ".2f", bar=True, bar_end=None, tip="The first chance divided by the second."),
    Column("Points to", "s"),
]
_MOST_FACTORS = 12


class BayesDemo(Demo[BayesExample]):
    def build(self) -> tuple[QLayout, QLayout]:
        editors = self.editors
        self.table, self.working, self.verdict = Table("Factors", _COLUMNS), readout(), readout("heading")
        controls = column(row(editors.lines("spam"), editors.lines("ham")), editors.line("mail"))
        return controls, column(self.verdict, self.working, self.table)

    def draw(self) -> None:
        result = judge(self.example)
        spam_total, ham_total = result.totals
        rows = []
        for each in result.factors:
            spam = each.given_spam, each.spam_count, spam_total
            ham = each.given_ham, each.ham_count, ham_total
            rows.append((each.word, spam, ham, each.ratio, _side(each.ratio)))
        self.table.set_rows(rows)
        factors = [number(each.ratio, 2) for each in result.factors]
        product = " × ".join(
            [number(result.prior_odds, 2), *factors[:_MOST_FACTORS], *"…" * (len(factors) > _MOST_FACTORS)]
        )
        lines = [
            f"The piles alone give odds of {number(result.prior_odds, 2)}; each word multiplies them.",
            f"odds = {product} = {number(result.odds, 3)}",
            f"P(spam | mail) = odds / (1 + odds) = {number(result.spam_chance, 3)}",
        ]
        if result.unknown:
            lines.append(f"In neither pile, and so ignored: {', '.join(result.unknown[:_MOST_FACTORS])}")
        self.working.setText("\n".join(lines))
        verdict = {"spam": "Spam", "ham": "Ham", "neither": "Undecided"}[_side(result.odds)]
        self.verdict.setText(f"{verdict}: the chance of spam is {result.spam_chance:.0%}")


def _side(odds: float) -> str:
    return "neither" if abs(odds - 1) < 1e-9 else "spam" if odds > 1 else "ham"
