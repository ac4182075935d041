import csv
import math
import re

import numpy as np
import pytest
from pytest import approx

import w2vgui
from w2vgui.core.errors import W2VError
from w2vgui.lesson.quiz.sets import QuizSettings, make_problem


def typed(value):
    return ", ".join(f"{each:.3f}" for each in np.atleast_1d(value))


def sigma(z):
    return 1 / (1 + np.exp(-z))


def solve(problem):
    """From the words of the question alone, as a student would."""
    text = problem.question.replace("−", "-")
    n = [float(each) for each in re.findall(r"(?<![\w.])-?\d+(?:\.\d+)?", text, re.ASCII)]
    vectors = [np.array(each.split(","), float) for each in re.findall(r"\(([-\d., ]+)\)", text)]
    is_lecture = "lecture rule" in text
    match problem.chapter:
        case 1:
            return sum(0 < abs(i - j) <= n[1] for i in range(int(n[0])) for j in range(int(n[0])))
        case 2:
            return 1 / (1 + (1 - n[0]) * n[2] * n[4] / (n[0] * n[1] * n[3]))
        case 3:
            return -math.log(math.prod(n))
        case 4:
            (a, b), (x, y) = vectors
            return np.array([a, b]) - n[-1] * (a * x + b - y) * np.array([x, 1])
        case 5:
            return vectors[0] @ vectors[1] / math.hypot(*vectors[0]) / math.hypot(*vectors[1])
        case 6:
            return sigma(-n[0]) if "slope" in text else -math.log(1 - sigma(n[0] * n[2] - n[1]))
        case 7:
            return vectors[0] + n[-1] * sum(sigma(-u @ vectors[0]) * u for u in vectors[1:])
        case 8:
            v, u, *noise = vectors
            share = 1 / len(noise) if is_lecture else 1
            if "loss" in text:
                return -np.log(sigma(u @ v)) - share * sum(np.log(sigma(-each @ v)) for each in noise)
            return v + n[-1] * (sigma(-u @ v) * u - share * sum(sigma(each @ v) * each for each in noise))
        case 9 if vectors:
            return vectors[0][0] ** 0.75 / (vectors[0] ** 0.75).sum()
        case 9:
            return math.log(2) * (2 if is_lecture else 1 + n[-1])
    return vectors[1] - vectors[0] + vectors[2]


@pytest.mark.parametrize("rule", ["lecture", "word2vec"])
def test_every_answer_follows_from_its_question_and_every_slip_is_named(rule):
    problems = w2vgui.quiz(count=20, rule=rule, seed=7).problems
    assert {problem.chapter for problem in problems} == set(range(1, 11))
    for problem in problems:
        assert problem.answer == approx(solve(problem)), problem.question
        assert problem.mark(typed(solve(problem))).correct
        for comment, value in problem.slips.items():
            mark = problem.mark(typed(value))
            assert not mark.correct and comment in mark.comment


def test_the_usual_slips():
    problem = make_problem(8, 1, QuizSettings())
    assert "lecture rule" in problem.answer_text
    assert "sign is wrong" in problem.mark(typed(-solve(problem))).comment
    assert (
        "forgot the 1/k"
        in problem.mark(typed(make_problem(8, 1, QuizSettings(rule="word2vec")).answer)).comment
    )
    for answer in ("", "1, 2", "about one"):
        with pytest.raises(W2VError, match="The answer must be"):
            problem.mark(answer)


def test_a_seed_decides_the_set(cli):
    assert cli("quiz", "--seed", 3).out == f"{w2vgui.quiz(seed=3)}\n" != cli("quiz", "--seed", 4).out
    assert w2vgui.quiz(5, seed=3).problems[0].question in cli("quiz", "--seed", 3).out


def test_export(cli, tmp_path):
    assert cli("quiz", "--chapter", 8, "--count", 3, "-o", tmp_path / "set.csv").code == 0
    with (tmp_path / "set.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == 3 and all("lecture rule" in row["answer"] for row in rows)
    cli("quiz", "-o", tmp_path / "set.txt")
    questions, answers = (tmp_path / "set.txt").read_text("utf-8").split("Answers to")
    assert "\n20. " in questions and "\n20. " in answers


@pytest.mark.parametrize("flags", [["--chapter", 11], ["--count", 0], ["-o", "no/such/folder/set.txt"]])
def test_bad_requests_get_one_message(cli, flags):
    outcome = cli("quiz", *flags)
    assert outcome.code == 1 and outcome.err.count("\n") == 1
