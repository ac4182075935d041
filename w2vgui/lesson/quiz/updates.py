"""Problems for chapters 7 to 10."""

import math
from dataclasses import replace
from itertools import product
from random import Random

import numpy as np

from w2vgui.core.arrays import Floats
from w2vgui.lesson.notation import number, vector
from w2vgui.lesson.quiz.basics import BASE_TEN, NO_MINUS, NO_RATE, UPHILL
from w2vgui.lesson.quiz.problem import Problem
from w2vgui.lesson.worked import WorkedStep, step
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


def _nce(random: Random, rule: str) -> tuple[WorkedStep, str]:
    v, u, *noise = _vectors(random, 2 + random.choice([2, 2, 3]))
    worked = step(v, u, noise, random.choice([0.2, 0.4, 0.5]), rule)
    given = ", ".join(f"{s} = {vector(row)}" for s, row in zip(worked.symbols, worked.outputs, strict=True))
    return worked, f"v = {vector(v)}, {given}. Use the {worked.rule_line}."


def _other_rule(worked: WorkedStep) -> tuple[str, WorkedStep]:
    comment = (
        "You forgot the 1/k on the noise terms. That is the word2vec rule's answer."
        if worked.averaged
        else "You divided the noise terms by k. That is the lecture rule's answer."
    )
    return comment, replace(worked, averaged=not worked.averaged)


def _lines(worked: WorkedStep, *headings: str) -> list[str]:
    working = worked.working(places=4)
    return [line for heading in ("Dot products and sigmoids", *headings) for line in working[heading]]


def nce_step(random: Random, rule: str) -> Problem:
    worked, given = _nce(random, rule)
    comment, other = _other_rule(worked)
    alone = replace(worked, outputs=worked.outputs[:1]).new_v
    return Problem(
        f"{given} What is v after one step with η = {worked.lr}?",
        worked.new_v,
        _lines(worked, "Gradient", "New v"),
        {
            UPHILL: 2 * worked.v - worked.new_v,
            comment: other.new_v,
            NO_RATE: replace(worked, lr=1).new_v,
            "You left out the noise terms.": alone,
            "The noise terms have the wrong sign. Noise pushes v away.": 2 * alone - worked.new_v,
            "That is the gradient. Now subtract η times it from v.": worked.gradient,
        },
        rule,
    )


def nce_loss(random: Random, rule: str) -> Problem:
    worked, given = _nce(random, rule)
    comment, other = _other_rule(worked)
    as_if_true = replace(worked, outputs=np.vstack([worked.outputs[:1], -worked.outputs[1:]]))
    return Problem(
        f"{given} What is the loss?",
        worked.loss,
        _lines(worked, "Loss"),
        {
            NO_MINUS: -worked.loss,
            comment: other.loss,
            BASE_TEN: worked.loss / math.log(10),
            "You left out the noise terms.": worked.loss_terms[0],
            "A noise term is −ln(1 − σ), not −ln σ.": as_if_true.loss,
        },
        rule,
    )


def starting_loss(random: Random, rule: str) -> Problem:
    k = random.randint(2, 20)
    worked = step([0], [0], [[0]] * k, rule=rule)
    comment, other = _other_rule(worked)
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
