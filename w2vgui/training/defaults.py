"""Settings that fit the corpus, wherever the user has not chosen."""

import os
from dataclasses import asdict
from typing import Any

from w2vgui.core.errors import W2VError
from w2vgui.core.fields import checked_choices
from w2vgui.core.train_settings import RULES, TrainSettings
from w2vgui.corpus.tokens import Tokens
from w2vgui.training.snapshot import Snapshot


def choose_settings(tokens: Tokens, **choices: Any) -> TrainSettings:
    chosen = checked_choices(TrainSettings, choices)
    rule = RULES[chosen.get("rule", "word2vec")]
    return TrainSettings(**{**_for_size(len(tokens)), "threads": available_cores(), **rule, **chosen})


def _for_size(words: int) -> dict[str, Any]:
    common = {"lr": 0.05, "output_share": 0.0}
    if words < 2_000_000:
        least = 1 if words < 5000 else 3
        return {"dim": 48, "window": 3, "epochs": 15, "sample": 1e-3, "min_count": least, **common}
    return {"dim": 128, "window": 8, "epochs": 6, "sample": 1e-4, "min_count": 5, **common}


def settings_to_continue(tokens: Tokens, start: Snapshot, **choices: Any) -> TrainSettings:
    """Those that finish a stopped run. Otherwise half the model's rate, so that what it has learnt is kept."""
    chosen, before = checked_choices(TrainSettings, choices), asdict(start.settings)
    if before | chosen == before and is_resumable(tokens, start):
        return start.settings
    if chosen.get("dim", before["dim"]) != before["dim"]:
        raise W2VError(f"This model has {before['dim']} dimensions, which can't change as it trains further.")
    fitted = asdict(choose_settings(tokens))
    anew = {name: fitted[name] for name in ("epochs", "min_count", "threads")}
    rule = RULES[chosen["rule"]] if chosen.get("rule", before["rule"]) != before["rule"] else {}
    return TrainSettings(**before | anew | {"lr": min(before["lr"], fitted["lr"] / 2)} | rule | chosen)


def is_resumable(tokens: Tokens, start: Snapshot) -> bool:
    """Whether `start` was stopped part of the way through a text of just this length."""
    status = start.status
    words = (len(tokens) - status.held_out_words) * start.settings.epochs
    return not status.finished and words * status.step // status.steps == status.words


def repeats_exactly(settings: TrainSettings) -> bool:
    return True


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
