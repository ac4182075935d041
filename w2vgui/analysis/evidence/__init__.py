"""What the text says about a word: where it is used, and in what company."""

from w2vgui.analysis.evidence.concordance import Passage, passages
from w2vgui.analysis.evidence.contexts import Prediction, SharedContext, Why, predicted_contexts, why
from w2vgui.analysis.evidence.matches import Matches, matches
from w2vgui.analysis.evidence.uses import Usage, usage

__all__ = [
    "Matches",
    "Passage",
    "Prediction",
    "SharedContext",
    "Usage",
    "Why",
    "matches",
    "passages",
    "predicted_contexts",
    "usage",
    "why",
]
