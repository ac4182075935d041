"""What makes two trainings the same run. The command, the window and Python all ask here."""

import hashlib

import numpy as np

from w2vgui.core.train_settings import TrainSettings
from w2vgui.corpus.tokens import Tokens
from w2vgui.training.snapshot import Origin, Snapshot


def is_same_run(stopped: Snapshot, tokens: Tokens, settings: TrainSettings, start: Snapshot | None) -> bool:
    """Whether a training of `tokens` with `settings`, from `start` or from nothing, passes through `stopped`.

    If so, it can carry on from there and give the same vectors. `start` may be `stopped` itself.
    """
    if stopped.status.finished or stopped.settings != settings:
        return False
    if stopped.origin.texts[-1:] != (tokens.fingerprint,):
        return False
    return start is stopped or stopped.origin == origin_of(tokens, settings, start)


def origin_of(tokens: Tokens, settings: TrainSettings, start: Snapshot | None) -> Origin:
    if start is None:
        return Origin((tokens.fingerprint,), checksums=tokens.checksums)
    if is_same_run(start, tokens, settings, start):
        return start.origin
    checksums = np.union1d(start.origin.checksums, tokens.checksums)
    return Origin((*start.origin.texts, tokens.fingerprint), _digest(start), checksums)


def _digest(model: Snapshot) -> str:
    digest = hashlib.sha256("\n".join(model.vocabulary.words).encode(errors="replace"))
    digest.update(np.ascontiguousarray(model.vocabulary.counts, "<i8").data)
    for table in (model.inputs, model.outputs):
        digest.update(np.ascontiguousarray(table, "<f4").data)
    return digest.hexdigest()[:32]
