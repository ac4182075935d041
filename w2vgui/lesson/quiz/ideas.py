"""Questions about the ideas, with answers to choose from. They are in resources/lesson/questions.toml."""

import tomllib
from functools import cache
from random import Random
from typing import Any

from w2vgui.core.resources import RESOURCES
from w2vgui.lesson.quiz.problem import LETTERS, Choice


@cache
def questions() -> dict[str, list[dict[str, Any]]]:
    return tomllib.loads((RESOURCES / "lesson" / "questions.toml").read_text(encoding="utf-8"))


def idea(chapter: int, random: Random, rule: str) -> Choice:
    entry = random.choice(questions()[str(chapter)])
    wrong = entry["wrong"]
    options = random.sample([entry["right"], *wrong], len(wrong) + 1)
    return Choice(
        "\n".join([entry["ask"], *(f"({LETTERS[i]}) {option}" for i, option in enumerate(options))]),
        options.index(entry["right"]),
        [f"{entry['right']} {entry['why']}"],
        {comment: options.index(option) for option, comment in wrong.items()},
    )
