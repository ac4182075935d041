"""Settings that fit the corpus, wherever the user has not chosen."""

import os
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from w2vgui.core.errors import W2VError
from w2vgui.core.fields import checked_choices
from w2vgui.core.train_settings import RULES, TrainSettings
from w2vgui.corpus.tokens import Tokens
from w2vgui.training.origin import is_same_run
from w2vgui.training.snapshot import Snapshot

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
_WORDS_PER_THREAD = 100_000  # with less, threads spend their time waiting for each other
_MOST_THREADS = 16


def settings_for(tokens: Tokens, start: Snapshot | None, choices: Mapping[str, Any]) -> TrainSettings:
    return settings_to_continue(tokens, start, **choices) if start else choose_settings(tokens, **choices)


def choose_settings(tokens: Tokens, **choices: Any) -> TrainSettings:
    chosen = checked_choices(TrainSettings, choices)
    row = next(row for least, row in BY_SIZE.items() if len(tokens) >= least)
    fitted: dict[str, Any] = dict(zip(SIZED, row, strict=True))
    fitted["threads"] = min(available_cores(), _MOST_THREADS, 1 + len(tokens) // _WORDS_PER_THREAD)
    if chosen.get("model") == "cbow":  # it takes one step for a window, not one for each pair
        fitted["lr"] = 0.05
    return TrainSettings(**fitted | RULES[chosen.get("rule", "word2vec")] | chosen)


def settings_to_continue(tokens: Tokens, start: Snapshot, **choices: Any) -> TrainSettings:
    """Those that finish a stopped run. Otherwise half the usual rate, so that what was learnt is kept."""
    chosen, before = checked_choices(TrainSettings, choices), asdict(start.settings)
    if before | chosen == before and is_same_run(start, tokens, start.settings, start):
        return start.settings
    if chosen.get("dim", before["dim"]) != before["dim"]:
        raise W2VError(f"This model has {before['dim']} dimensions, which can't change as it trains further.")
    fitted = asdict(choose_settings(tokens))
    anew = {name: fitted[name] for name in ("epochs", "min_count", "threads")}
    rule = RULES[chosen["rule"]] if chosen.get("rule", before["rule"]) != before["rule"] else {}
    return TrainSettings(**before | anew | {"lr": min(before["lr"], fitted["lr"] / 2)} | rule | chosen)


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
