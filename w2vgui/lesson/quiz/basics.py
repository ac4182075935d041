"""Problems for chapters 1 to 6."""

import math
from random import Random

import numpy as np

from w2vgui.lesson import logistic, regression
from w2vgui.lesson.company import context_positions
from w2vgui.lesson.geometry import Comparison
from w2vgui.lesson.notation import factor, number, vector
from w2vgui.lesson.quiz.problem import Problem
from w2vgui.lesson.slips import BASE_TEN, NO_MINUS, NO_RATE, UPHILL
from w2vgui.training.reference import sigmoid


def count_pairs(random: Random, rule: str) -> Problem:
    length, window = random.randint(5, 14), random.randint(1, 4)
    each = [len(context_positions(length, position, window)) for position in range(length)]
    return Problem(
        f"A sentence has {length} words, and the window is C = {window} on each side. "
        "How many (word, context) pairs does it give?",
        sum(each),
        [
            f"A word has up to 2C = {2 * window} contexts, but fewer near the ends of the sentence.",
            " + ".join(map(str, each)) + f" = {sum(each)}",
        ],
        {
            "Words near the ends have fewer than 2C contexts.": 2 * window * length,
            "Count both sides: (a, b) and (b, a) are two pairs.": sum(each) / 2,
            "A word is not its own context.": sum(each) + length,
        },
    )


def count_contexts(random: Random, rule: str) -> Problem:
    length, window = random.randint(6, 20), random.randint(2, 5)
    place = random.randint(1, length)
    before, after = min(window, place - 1), min(window, length - place)
    return Problem(
        f"A sentence has {length} words, and the window is C = {window} on each side. "
        f"How many context words has word number {place}, counting from 1?",
        before + after,
        [f"The window holds {before} before it and {after} after it, which makes {before + after}."],
        {
            "The window stops at the end of the sentence.": 2 * window,
            "Count both sides.": max(before, after),
            "A word is not its own context.": before + after + 1,
        },
    )


def smoothed_chance(random: Random, rule: str) -> Problem:
    count, total, different = random.randint(1, 6), random.randint(10, 24), random.randint(8, 20)
    different = min(different, total)
    chance = (count + 1) / (total + different)
    return Problem(
        f"The spam holds N = {total} words, and “prize” is {count} of them. Spam and ham together have "
        f"V = {different} different words. With 1 added to every count, what is P(prize | spam)?",
        chance,
        [f"(count + 1) / (N + V) = {count + 1} / {total + different} = {number(chance)}"],
        {
            "Add 1 to the count, and V to the total.": count / total,
            "Each of the V words gains 1, so the total is N + V.": (count + 1) / total,
            "Add 1 to the count too.": count / (total + different),
        },
    )


def spam_chance(random: Random, rule: str) -> Problem:
    prior = random.choice([0.2, 0.25, 0.3, 0.4, 0.6, 0.7])
    s1, s2, h1, h2 = (random.randint(1, 9) / 20 for _ in range(4))
    spam, ham = prior * s1 * s2, (1 - prior) * h1 * h2
    chance = spam / (spam + ham)
    return Problem(
        f"P(spam) = {prior}. P(free | spam) = {s1}, P(free | ham) = {h1}, P(offer | spam) = {s2} and "
        f"P(offer | ham) = {h2}. By naive Bayes, what is the chance that the mail “free offer” is spam?",
        chance,
        [
            f"spam: {prior} × {s1} × {s2} = {number(spam, 6)}",
            f"ham: {number(1 - prior)} × {h1} × {h2} = {number(ham, 6)}",
            f"P(spam | mail) = {number(spam, 6)} / ({number(spam, 6)} + {number(ham, 6)}) = {number(chance)}",
        ],
        {
            "You left out the priors, P(spam) and P(ham).": s1 * s2 / (s1 * s2 + h1 * h2),
            "That is the score for spam. Divide it by the sum of both scores.": spam,
            "That is the chance of ham.": 1 - chance,
            "Those are the odds. The chance is odds / (1 + odds).": spam / ham,
        },
    )


def context_loss(random: Random, rule: str) -> Problem:
    chances = [random.randint(1, 12) / 20 for _ in range(random.choice([2, 4]))]
    terms = [-math.log(chance) for chance in chances]
    loss = sum(terms)
    return Problem(
        f"Skip-gram gives the context words of one word the probabilities {vector(np.array(chances))}. "
        "What is the loss, minus the natural logarithm of the probability of the whole context?",
        loss,
        [
            "The logarithm of a product is the sum of the logarithms.",
            "L = −" + " − ".join(f"ln {chance}" for chance in chances),
            "= " + " + ".join(map(number, terms)) + f" = {number(loss)}",
        ],
        {
            NO_MINUS: -loss,
            BASE_TEN: loss / math.log(10),
            "That is the probability. Now take minus its logarithm.": math.prod(chances),
            "Multiply the probabilities; only their logarithms add.": -math.log(sum(chances)),
            "That is the mean of the terms. The question asks for their sum.": loss / len(chances),
        },
    )


def counted_chance(random: Random, rule: str) -> Problem:
    both = random.randint(2, 9)
    centre, context = (both + random.randint(1, 30) for _ in "vu")
    model = random.choice(["CBOW", "skip-gram"])
    given, other = (context, centre) if model == "CBOW" else (centre, context)
    return Problem(
        f"In a list of pairs, {centre} have the centre “dog”, {context} have the context word “barks”, and "
        f"{both} have both. By counting, what probability does {model} give to its guess for that pair?",
        both / given,
        [
            "Skip-gram guesses the context word from the centre, and CBOW the centre from the context word.",
            f"So divide by the pairs of the word that is given: {both} / {given} = {number(both / given)}",
        ],
        {
            "That is the other model's guess. Divide by the pairs of the word that is given.": both / other,
            "Divide by the pairs of only the word that is given.": both / (centre + context),
        },
    )


def squared_error(random: Random, rule: str) -> Problem:
    line = np.array([random.choice([-2, -1, 0.5, 1, 2]) for _ in "ab"], float)
    points = np.array([(x, random.randint(-3, 4)) for x in sorted(random.sample(range(-2, 4), 3))], float)
    errors = regression.errors(points, line)
    loss = float(errors @ errors) / 6
    return Problem(
        f"The line f(x) = ax + b has (a, b) = {vector(line)}. What is the loss (1/2n) Σ (f(x) − y)², "
        f"half the mean squared error, on the points {', '.join(map(vector, points))}?",
        loss,
        [f"The errors f(x) − y are {vector(errors)}.", f"L = {number(6 * loss)} / (2 × 3) = {number(loss)}"],
        {
            "That is the mean squared error. This loss is half of it.": 2 * loss,
            "Divide by n, the number of points, too.": 3 * loss,
            "Square each error before you add them.": errors.sum() ** 2 / 6,
        },
    )


def sgd_step(random: Random, rule: str) -> Problem:
    a, b, x, y = (random.choice([-2, -1, 0.5, 1, 2, 3]) for _ in range(4))
    rate, line, point = random.choice([0.1, 0.2, 0.25]), np.array([a, b], float), np.array([[x, y]], float)
    error, slope = regression.errors(point, line)[0], regression.gradient(point, line)
    return Problem(
        f"The line f(x) = ax + b has (a, b) = {vector(line)}. Take one SGD step on the point "
        f"(x, y) = {vector(point[0])}, with the loss ½(f(x) − y)² and η = {rate}. What is the new (a, b)?",
        line - rate * slope,
        [
            f"ε = f(x) − y = {number(a)} × {factor(x)} + {factor(b)} − {factor(y)} = {number(error)}",
            f"gradient = (εx, ε) = {vector(slope)}",
            f"{vector(line)} − {rate} × {vector(slope)} = {vector(line - rate * slope)}",
        ],
        {
            UPHILL: line + rate * slope,
            NO_RATE: line - slope,
            "The ½ cancels the 2 that the square brings down.": line - 2 * rate * slope,
            "By the chain rule, the slope with respect to a is εx, not ε.": line - rate * error,
        },
    )


def cosine(random: Random, rule: str) -> Problem:
    pair = Comparison(*(np.array([random.choice([-3, -2, -1, 1, 2, 3, 4]) for _ in "xyz"]) for _ in "vu"))
    one, other = pair.lengths
    products = " + ".join(f"{factor(a)} × {factor(b)}" for a, b in zip(pair.v, pair.u, strict=True))
    return Problem(
        f"What is the cosine of the angle between v = {vector(pair.v)} and u = {vector(pair.u)}?",
        pair.cosine,
        [
            f"u·v = {products} = {number(pair.dot)}",
            f"|v| = √{number(one**2)} = {number(one)},  |u| = √{number(other**2)} = {number(other)}",
            f"cos θ = {number(pair.dot)} / ({number(one)} × {number(other)}) = {number(pair.cosine)}",
        ],
        {
            "That is the dot product. Divide it by both lengths.": pair.dot,
            "A length is the square root of the sum of squares.": pair.dot / (one * other) ** 2,
            "The sign is wrong. Check the signs in the dot product.": -pair.cosine,
        },
    )


def dot_from_angle(random: Random, rule: str) -> Problem:
    one, other = (random.randint(2, 10) / 2 for _ in "vu")
    degrees = random.choice([30, 45, 60, 120, 135, 150])
    lengths, cos = one * other, math.cos(math.radians(degrees))
    return Problem(
        f"v has length {number(one)}, u has length {number(other)}, and the angle between them is "
        f"{degrees}°. What is u·v?",
        lengths * cos,
        [f"u·v = |u| |v| cos θ = {number(lengths)} × {factor(cos)} = {number(lengths * cos)}"],
        {
            "That is the cosine. Multiply it by both lengths.": cos,
            "Your calculator took the angle for radians.": lengths * math.cos(degrees),
            "The sign is wrong. The product is positive under 90°, and negative beyond.": -lengths * cos,
        },
    )


def exam_loss(random: Random, rule: str) -> Problem:
    a, b, hours = random.choice([0.5, 1, 1.5, 2]), -random.randint(2, 8) / 2, random.randint(1, 4)
    z, loss = a * hours + b, logistic.cross_entropy(np.array([[hours, 0]]), a, b)
    chance = float(sigmoid(z))
    return Problem(
        f"P(pass) = σ({a}x − {number(-b)}) after x hours of study. A student has x = {hours}, and fails. "
        "What is the cross-entropy loss for that student?",
        loss,
        [
            f"z = {a} × {hours} − {number(-b)} = {number(z)},  P(pass) = σ(z) = {number(chance)}",
            f"The student failed, so L = −ln(1 − {number(chance)}) = {number(loss)}",
        ],
        {
            "The student failed, so use P(fail) = 1 − σ(z).": -math.log(chance),
            NO_MINUS: -loss,
            BASE_TEN: loss / math.log(10),
            "That is P(fail). Now take minus its logarithm.": 1 - chance,
        },
    )


def log_sigmoid_slope(random: Random, rule: str) -> Problem:
    z = random.randint(-20, 20) / 10
    chance, slope = float(sigmoid(z)), logistic.log_sigmoid_slope(z)
    return Problem(
        f"What is the slope of ln σ(z) at z = {number(z)}?",
        slope,
        [
            "By the chain rule it is σ′/σ = σ(1 − σ)/σ = 1 − σ(z).",
            f"1 − σ({number(z)}) = 1 − {number(chance)} = {number(slope)}",
        ],
        {
            "That is the slope of σ itself. The logarithm divides it by σ.": logistic.sigmoid_slope(z),
            "That is σ(z). The slope is 1 − σ(z).": chance,
            "That is the slope of −ln σ. The sign is wrong.": -slope,
            "The chain rule also multiplies 1/σ by σ′.": 1 / chance,
        },
    )
