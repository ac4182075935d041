"""Problems for chapters 7 to 10."""

import math
from itertools import product
from random import Random

import numpy as np

from w2vgui.core.arrays import Floats
from w2vgui.lesson.notation import number, vector
from w2vgui.lesson.quiz.problem import Problem
from w2vgui.lesson.slips import NO_MINUS, NO_RATE, UPHILL, other_rule, slips_in, value_of
from w2vgui.lesson.worked import step
from w2vgui.training.reference import sigmoid
from w2vgui.training.sampling import NOISE_POWER


def _vectors(random: Random, count: int) -> Floats:
    """All different, and none zero."""
    grid = [point for point in product([-1.5, -1, -0.5, 0, 0.5, 1, 1.5], repeat=2) if any(point)]
    return np.array(random.sample(grid, count))


def true_pairs_step(random: Random, rule: str) -> Problem:
    (v, *contexts), rate = _vectors(random, 3), random.choice([0.2, 0.4, 0.5])
    steps = [step(v, u, lr=rate) for u in contexts]
    chances = [worked.update.chances[0, 0] for worked in steps]
    gain = -np.sum([worked.gradient for worked in steps], axis=0)
    return Problem(
        f"A word with v = {vector(v)} has two contexts, u₁ = {vector(contexts[0])} and "
        f"u₂ = {vector(contexts[1])}. With no noise, L = −ln σ(u₁·v) − ln σ(u₂·v). "
        f"What is v after one step with η = {rate}?",
        v + rate * gain,
        [
            f"σ(u₁·v) = σ({number(contexts[0] @ v)}) = {number(chances[0])}",
            f"σ(u₂·v) = σ({number(contexts[1] @ v)}) = {number(chances[1])}",
            f"−∂L/∂v = {number(1 - chances[0])} u₁ + {number(1 - chances[1])} u₂ = {vector(gain)}",
            f"v − η ∂L/∂v = {vector(v)} + {rate} × {vector(gain)} = {vector(v + rate * gain)}",
        ],
        {
            UPHILL: v - rate * gain,
            NO_RATE: v + gain,
            "Each context's weight is 1 − σ, not σ.": v + rate * np.dot(chances, contexts),
            "It is a weighted sum of the contexts, not an average.": v + rate * gain / 2,
        },
    )


def noise_push(random: Random, rule: str) -> Problem:
    (v, n), rate = _vectors(random, 2), random.choice([0.2, 0.4, 0.5])
    chance = float(sigmoid(n @ v))
    push = rate * chance * n
    return Problem(
        f"A word with v = {vector(v)} meets the noise word n = {vector(n)}. Take only that term, "
        f"L = −ln(1 − σ(n·v)). What is v after one step with η = {rate}?",
        v - push,
        [
            f"σ(n·v) = σ({number(n @ v)}) = {number(chance)},  ∂L/∂v = σ(n·v) n = {vector(chance * n)}",
            f"v − η ∂L/∂v = {vector(v)} − {rate} × {vector(chance * n)} = {vector(v - push)}",
        ],
        {
            UPHILL: v + push,
            NO_RATE: v - chance * n,
            "A noise word's weight is σ, not 1 − σ.": v - rate * (1 - chance) * n,
        },
    )


def nce(quantity: str, random: Random, rule: str) -> Problem:
    v, u, *noise = _vectors(random, 2 + random.choice([2, 2, 3]))
    worked = step(v, u, noise, random.choice([0.2, 0.4, 0.5]), rule)
    given = ", ".join(f"{s} = {vector(row)}" for s, row in zip(worked.symbols, worked.outputs, strict=True))
    asked, headings = {
        "new-v": (f"v after one step with η = {worked.lr}", ["Gradient", "New v"]),
        "gradient": ("the gradient ∂L/∂v", ["Gradient"]),
        "loss": ("the loss", ["Loss"]),
    }[quantity]
    working = worked.working(places=4)
    return Problem(
        f"v = {vector(v)}, {given}. Use the {worked.rule_line}. What is {asked}?",
        value_of(worked, quantity),
        [line for heading in ("Dot products and sigmoids", *headings) for line in working[heading]],
        slips_in(worked, quantity),
        rule,
    )


def starting_loss(random: Random, rule: str) -> Problem:
    k = random.randint(2, 20)
    worked = step([0], [0], [[0]] * k, rule=rule)
    comment, other = other_rule(worked)
    noise = f"(1/{k}) × {k} ln 2" if worked.averaged else f"{k} ln 2"
    return Problem(
        f"When training starts, every dot product is about 0. Use the {worked.rule_line}. "
        "What is the loss of one pair?",
        worked.loss,
        ["σ(0) = ½, so each logarithm costs ln 2 = 0.6931.", f"L = ln 2 + {noise} = {number(worked.loss)}"],
        {NO_MINUS: -worked.loss, comment: other.loss, "You counted only one term.": math.log(2)},
        rule,
    )


def noise_chance(random: Random, rule: str) -> Problem:
    counts = np.array(random.sample([1, 16, 81, 256, 625], 3))
    weights = counts**NOISE_POWER
    chance = weights[0] / weights.sum()
    return Problem(
        f"A vocabulary has three words, with the counts {vector(counts)}. Under the word2vec rule, "
        "what is the chance that a noise word is the first of them?",
        chance,
        [
            f"Each count is raised to the power {NOISE_POWER}: {vector(weights)}.",
            f"{number(weights[0])} / {number(weights.sum())} = {number(chance)}",
        ],
        {
            "That is the lecture rule, which draws uniformly.": 1 / 3,
            f"Raise each count to the power {NOISE_POWER} first.": counts[0] / counts.sum(),
        },
        "word2vec",
    )


def window_chance(random: Random, rule: str) -> Problem:
    window = random.randint(3, 15)
    gap = random.randint(2, window)
    chance = (window + 1 - gap) / window
    return Problem(
        f"Under the word2vec rule, each centre draws its window evenly from 1 to C = {window}. "
        f"What is the chance that a word {gap} places away is in that window?",
        chance,
        [f"The window must be {gap} or more: {window + 1 - gap} / {window} = {number(chance)}"],
        {
            "A window of exactly that distance reaches the word too.": chance - 1 / window,
            "That is the chance that it is left out.": 1 - chance,
            "That is the lecture rule, whose window never shrinks.": 1,
        },
        "word2vec",
    )


def parallelogram_gap(random: Random, rule: str) -> Problem:
    man, king, woman, queen = _vectors(random, 4) * 2
    miss = king - man + woman - queen
    gap = math.hypot(*miss)
    return Problem(
        f"man = {vector(man)}, king = {vector(king)}, woman = {vector(woman)} and queen = {vector(queen)}. "
        "How far is king − man + woman from queen?",
        gap,
        [
            f"king − man + woman = {vector(miss + queen)}, which misses queen by {vector(miss)}.",
            f"The length of that is √{number(gap**2)} = {number(gap)}",
        ],
        {
            "A length is the square root of the sum of squares.": gap**2,
            "Subtract man and add woman, not the reverse.": math.hypot(*(king + man - woman - queen)),
        },
    )


def analogy(random: Random, rule: str) -> Problem:
    king, man, woman = np.array([[random.randint(-9, 9) / 2 for _ in "xyz"] for _ in range(3)])
    return Problem(
        f"man = {vector(man)}, king = {vector(king)} and woman = {vector(woman)}. "
        "Man is to king as woman is to what point?",
        king - man + woman,
        [
            f"The movement from man to king is king − man = {vector(king - man)}.",
            f"From woman, it leads to {vector(woman)} + {vector(king - man)} = {vector(king - man + woman)}.",
        ],
        {
            "You moved backwards. From man to king is king − man.": man - king + woman,
            "Subtract man and add woman, not the reverse.": king + man - woman,
            "You added all three. Man is subtracted.": king + man + woman,
            "That is the movement. Now add it to woman.": king - man,
        },
    )
