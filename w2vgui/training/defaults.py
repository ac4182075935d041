"""Settings that fit the corpus, wherever the user has not chosen."""

import math
import os
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any, TypeVar

from w2vgui.core.errors import W2VError
from w2vgui.core.fields import checked_choices
from w2vgui.core.train_settings import RULES, TrainSettings
from w2vgui.corpus.tokens import Tokens
from w2vgui.training.origin import is_same_run
from w2vgui.training.snapshot import Snapshot

Row = TypeVar("Row")

# By the fewest words of text for which each row holds. docs/settings.md says which were tuned.
SIZED = ("dim", "window", "epochs", "lr", "sample", "min_count")
BY_SIZE = {
    100_000_000: (200, 6, 5, 0.025, 1e-4, 10),
    8_000_000: (128, 7, 10, 0.035, 1e-4, 5),
    2_000_000: (96, 7, 14, 0.035, 2e-4, 5),
    400_000: (64, 6, 16, 0.05, 1e-3, 5),
    100_000: (48, 3, 20, 0.05, 2e-3, 5),
    20_000: (48, 4, 20, 0.05, 2e-3, 3),
    5_000: (32, 4, 40, 0.05, 5e-3, 2),
    0: (16, 3, 100, 0.05, 1e-2, 1),
}
# A blend takes these in their place.
BLEND_SIZED = ("blend", "dim", "window", "epochs", "lr", "sample", "decay", "whiten", "output_share")
BLEND_BY_SIZE = {
    100_000_000: (1, 256, 10, 4, 0.035, 1e-4, 0.2, 0.3, 0),
    40_000_000: (2, 256, 10, 5, 0.05, 1e-4, 0.3, 0.3, 0),
    8_000_000: (4, 256, 8, 6, 0.05, 1e-4, 0.3, 0.3, 0),
    3_000_000: (4, 160, 8, 10, 0.05, 2e-4, 0.5, 0.3, 0),
    700_000: (4, 128, 8, 16, 0.04, 3e-4, 0.9, 0.35, 0.25),
    300_000: (4, 96, 4, 14, 0.05, 1e-3, 0.8, 0, 0.5),
    20_000: (4, 96, 4, 20, 0.05, 5e-3, 0.8, 0, 0.5),
    5_000: (4, 48, 4, 30, 0.05, 5e-3, 0.8, 0, 0.5),
    0: (4, 16, 3, 60, 0.05, 1e-2, 0.4, 0, 0),
}
_ONE_RUN: dict[str, Any] = {"blend": 1, "vary_window": False, "whiten": 0.0}
# The result depends on how many workers share a run, so their number follows the text and never the machine.
WORKERS_BY_SIZE = {100_000_000: 16, 8_000_000: 4, 100_000: 2, 0: 1}


def settings_for(tokens: Tokens, start: Snapshot | None, choices: Mapping[str, Any]) -> TrainSettings:
    return settings_to_continue(tokens, start, **choices) if start else choose_settings(tokens, **choices)


def choose_settings(tokens: Tokens, **choices: Any) -> TrainSettings:
    chosen = checked_choices(TrainSettings, choices)
    fitted: dict[str, Any] = dict(zip(SIZED, _row(BY_SIZE, tokens), strict=True))
    blended: dict[str, Any] = dict(zip(BLEND_SIZED, _row(BLEND_BY_SIZE, tokens), strict=True))
    runs = chosen.get("blend", blended["blend"])
    fitted |= blended | {"blend": runs} if runs > 1 else _ONE_RUN | {"decay": 0.0, "output_share": 0.0}
    fitted["vary_window"] = runs > 1 and "window" not in chosen
    fitted["threads"] = max(runs, _row(WORKERS_BY_SIZE, tokens))
    if chosen.get("model") == "cbow":  # it takes one step for a window, not one for each pair
        fitted["lr"] = 0.05
    if chosen.get("rule") == "lecture":
        fitted |= _for_lecture(fitted, chosen.get("model") == "cbow")
    return TrainSettings(**fitted | RULES[chosen.get("rule", "word2vec")] | chosen)


def _for_lecture(fitted: Mapping[str, Any], is_cbow: bool) -> dict[str, Any]:
    """With no thinning and a full window, an epoch holds several times the pairs, so it overfits sooner."""
    # Against uniform noise, CBOW's strongest axis is a word's frequency, which whitening tones down.
    whiten = max(fitted["whiten"], 0.3) if is_cbow and fitted["blend"] > 1 else fitted["whiten"]
    epochs = math.ceil(fitted["epochs"] / 4)
    return {"epochs": epochs, "decay": min(fitted["decay"], 0.3), "output_share": 0.0, "whiten": whiten}


def settings_to_continue(tokens: Tokens, start: Snapshot, **choices: Any) -> TrainSettings:
    """Those that finish a stopped run. Otherwise one run, at half the rate so as to keep what was learnt."""
    chosen, before = checked_choices(TrainSettings, choices), asdict(start.settings)
    if before | chosen == before and is_same_run(start, tokens, start.settings, start):
        return start.settings
    if chosen.get("dim", before["dim"]) != before["dim"]:
        raise W2VError(f"This model has {before['dim']} dimensions, which can't change as it trains further.")
    fitted = asdict(choose_settings(tokens, blend=1, rule=chosen.get("rule", before["rule"])))
    anew = {name: fitted[name] for name in ("epochs", "min_count", "threads")}
    rule = RULES[chosen["rule"]] if chosen.get("rule", before["rule"]) != before["rule"] else {}
    slower: dict[str, Any] = {"lr": min(before["lr"], fitted["lr"] / 2)}
    return TrainSettings(**before | anew | slower | rule | chosen | _ONE_RUN)


def _row(table: Mapping[int, Row], tokens: Tokens) -> Row:
    return next(row for least, row in table.items() if len(tokens) >= least)


def runs_at_once(tokens: Tokens, run: TrainSettings, threads: int) -> int:
    """How many such runs fit in the cores, the `threads` and the memory. It never changes a result."""
    import psutil

    memory = 16 * tokens.vocabulary.size_at(run.min_count) * run.dim * (12 if run.subwords else 2)
    room = psutil.virtual_memory().available // (2 * memory + 1)
    return max(1, min(min(threads, available_cores()) // run.threads, room))


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
