import random
import textwrap

import pytest

from w2vgui.corpus.reading import read_texts

NOUNS = (  # noqa: SIM905
    "council harbour budget school river farmers union airport bridge museum mayor police drought railway "
    "hospital election tariff factory teachers stadium court forest pension miners festival tunnel"
).split()
VERBS = ["backs", "rejects", "delays", "probes", "wins", "blames", "warns", "defends"]
LINKS = ["of the", "in the", "to the", "over", "for", "in"]


def clause(rng, parts):
    rest = (f"{rng.choice(LINKS)} {rng.choice(NOUNS)}" for _ in range(parts))
    return " ".join([rng.choice(NOUNS), rng.choice(VERBS), rng.choice(NOUNS), *rest])


def passage_count(text):
    return read_texts([("text", text)], name="text").tokens.passage_count


@pytest.mark.parametrize("case", [str.capitalize, str.title, str.lower, str.upper])
@pytest.mark.parametrize(("opening", "group"), [("", 500), ("", 10), ("u.s. ", 500), ("why? ", 25)])
@pytest.mark.parametrize("seed", range(2))
def test_headlines_of_like_length_stay_apart(case, opening, group, seed):
    rng = random.Random(seed)
    candidates = (case(opening + clause(rng, 3)) for _ in range(4000))
    lines = [line for line in candidates if 62 <= len(line) <= 66][:500]
    text = "\n\n".join("\n".join(lines[start : start + group]) for start in range(0, 500, group))
    assert passage_count(text) == 500


def test_chinese_headlines_in_groups_stay_apart():
    rng = random.Random(0)
    groups = (("".join(rng.choices("市政府学校河流农民机场", k=22)) for _ in range(10)) for _ in range(50))
    assert passage_count("\n\n".join(map("\n".join, groups))) == 500


@pytest.mark.parametrize("case", [str, str.lower, str.upper])
@pytest.mark.parametrize("seed", range(8))
def test_wrapped_prose_of_the_same_words_is_joined(case, seed):
    rng = random.Random(seed)
    paragraphs = [
        " ".join(clause(rng, rng.randrange(6)).capitalize() + "." for _ in range(rng.randrange(3, 9)))
        for _ in range(rng.choice([3, 60]))
    ]
    width = rng.randrange(40, 100)
    wrapped = "\n\n".join(textwrap.fill(text, width) for text in paragraphs)
    assert passage_count(case(wrapped)) == len(paragraphs)
