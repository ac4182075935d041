import csv
import math
import re
from dataclasses import replace

import numpy as np
import pypdfium2
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from pytest import approx

import w2vgui
from w2vgui.core.errors import W2VError
from w2vgui.lesson.quiz.ideas import questions
from w2vgui.lesson.quiz.problem import Choice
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
        case 1 if "number" in text:
            return sum(0 < abs(i - n[2]) <= n[1] for i in range(1, int(n[0]) + 1))
        case 2 if "prize" in text:
            return (n[1] + 1) / (n[0] + n[2])
        case 3 if "dog" in text:
            return n[2] / n["CBOW" in text]
        case 4 if "mean squared" in text:
            (a, b), *points = vectors
            return np.mean([(a * x + b - y) ** 2 for x, y in points]) / 2
        case 5 if "°" in text:
            return n[0] * n[1] * math.cos(n[2] * math.pi / 180)
        case 7 if "meets" in text:
            return vectors[0] - n[-1] * sigma(vectors[0] @ vectors[1]) * vectors[1]
        case 9 if "places away" in text:
            return np.mean(np.arange(1, n[1] + 1) >= n[2])
        case 10 if "How far" in text:
            return math.dist(vectors[1] - vectors[0] + vectors[2], vectors[3])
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
            downhill = sigma(-u @ v) * u - share * sum(sigma(each @ v) * each for each in noise)
            return -downhill if "gradient" in text else v + n[-1] * downhill
        case 9 if vectors:
            return vectors[0][0] ** 0.75 / (vectors[0] ** 0.75).sum()
        case 9:
            return math.log(2) * (2 if is_lecture else 1 + n[-1])
    return vectors[1] - vectors[0] + vectors[2]


@pytest.mark.parametrize("rule", ["lecture", "word2vec"])
def test_every_answer_follows_from_its_question_and_every_slip_is_named(rule):
    problems = w2vgui.quiz(count=20, rule=rule, seed=7).problems
    assert {problem.chapter for problem in problems} == set(range(1, 11))
    for problem in (each for each in problems if not isinstance(each, Choice)):
        assert problem.answer == approx(solve(problem)), problem.question
        assert problem.mark(typed(solve(problem))).correct
        for comment, value in problem.slips.items():
            mark = problem.mark(typed(value))
            assert not mark.correct and comment in mark.comment


def test_the_usual_slips():
    problem = make_problem(8, 2, QuizSettings())
    assert "lecture rule" in problem.answer_text
    assert "sign is wrong" in problem.mark(typed(-solve(problem))).comment
    other = replace(problem, question=problem.question.replace("lecture rule", "word2vec rule"))
    assert "forgot the 1/k" in problem.mark(typed(solve(other))).comment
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
    assert ["lecture rule" in row["answer"] for row in rows] == [True, False, True]
    cli("quiz", "-o", tmp_path / "set.txt")
    questions, answers = (tmp_path / "set.txt").read_text("utf-8").split("Answers to")
    assert "\n20. " in questions and "\n20. " in answers


@pytest.mark.parametrize("flags", [["--chapter", 11], ["--count", 0], ["-o", "no/such/folder/set.txt"]])
def test_bad_requests_get_one_message(cli, flags):
    outcome = cli("quiz", *flags)
    assert outcome.code == 1 and outcome.err.count("\n") == 1


@settings(max_examples=12, deadline=None)
@given(
    st.integers(0, 999_999), st.integers(1, 10), st.integers(3, 100), st.sampled_from(["lecture", "word2vec"])
)
@example(1, 1, 100, "lecture")
@example(1, 9, 100, "lecture")
def test_a_set_has_several_kinds_and_no_repeats(seed, chapter, count, rule):
    problems = w2vgui.quiz([chapter, chapter], seed=seed, count=count, rule=rule).problems
    stems = [problem.question.splitlines()[0] for problem in problems]
    assert len(set(stems)) == len(stems) == count
    assert [isinstance(problem, Choice) for problem in problems[:3]] == [False, True, False]
    assert len({re.sub(r"[^a-z]", "", stem) for stem in stems[:3]}) == 3


def test_each_option_of_a_question_about_ideas_gets_its_own_comment():
    entries = {entry["ask"]: entry for chapter in questions().values() for entry in chapter}
    choices = [each for each in w2vgui.quiz(count=12).problems if isinstance(each, Choice)]
    assert len(choices) == len(entries) and len({each.answer_text for each in choices}) == 3
    for problem in choices:
        stem, *options = problem.question.splitlines()
        for option in options:
            mark, text = problem.mark(option[:3].upper()), option[4:]
            assert mark.correct == (text == entries[stem]["right"])
            assert entries[stem]["wrong"].get(text, option[:3]) in mark.comment
    with pytest.raises(W2VError, match="one letter"):
        choices[0].mark("ab")


@pytest.mark.parametrize("suffix", [".txt", ".csv", ".pdf"])
def test_the_sheet_has_no_answers_and_the_key_is_apart(cli, tmp_path, suffix):
    def text_of(path):
        if suffix != ".pdf":
            return path.read_text("utf-8-sig")
        return "".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path))

    sheet, key = tmp_path / f"sheet{suffix}", tmp_path / f"key{suffix}"
    assert cli("quiz", "--chapter", 8, "--count", 1, "-o", sheet, "--key", key).code == 0
    answer = w2vgui.quiz(8).problems[0].answer_text.split("  ")[0]
    assert "n₁" in text_of(sheet) and "seed" not in text_of(sheet)
    assert answer not in text_of(sheet) and answer in text_of(key)


def test_no_answers_from_the_command_and_from_python(cli):
    sheet = w2vgui.quiz(answers=False)
    assert cli("quiz", "--no-answers").out == f"{sheet}\n"
    assert not any(each.solution[-1] in str(sheet) for each in sheet.problems)
    assert all(each.solution[-1] in sheet.key for each in sheet.problems)
