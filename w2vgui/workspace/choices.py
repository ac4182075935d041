"""From a full set of settings back to what a user would have chosen."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from w2vgui.core.train_settings import TrainSettings
from w2vgui.training.defaults import choose_settings

if TYPE_CHECKING:
    from w2vgui.corpus.corpus import Corpus


def choices_behind(settings: TrainSettings, corpus: "Corpus") -> dict[str, Any]:
    """Only the values that the automatic choice would not give. The threads are this computer's affair."""
    choices = asdict(settings)
    for name in reversed(list(choices)):  # the model and the rule last, since other values follow from them
        others = {other: value for other, value in choices.items() if other != name}
        if (
            name == "threads"
            or choose_settings(corpus.tokens, **others | {"threads": settings.threads}) == settings
        ):
            choices = others
    return choices
