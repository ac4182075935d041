"""The kernel is compiled once for each processor. That holds the GIL, so the window does it aside."""

import numpy as np

from w2vgui.compiled.aside import compiler_aside
from w2vgui.compiled.jit import would_compile
from w2vgui.core.progress import Progress, silent
from w2vgui.core.vocabulary import Vocabulary
from w2vgui.corpus.tokens import Tokens
from w2vgui.training.defaults import choose_settings
from w2vgui.training.kernel.rounds import work
from w2vgui.training.trainer import train_to_end

STAGE = "Compiling for this processor (only the first time)"


def needs_compiling() -> bool:
    return would_compile(work)


def compile_trainer(progress: Progress = silent) -> None:
    progress(STAGE, 0.0)
    tokens = Tokens(Vocabulary(["a", "b"], np.array([1, 1])), np.arange(2, dtype=np.int32), np.array([0, 2]))
    train_to_end(tokens, choose_settings(tokens, blend=1, sample=0, epochs=1))


compile_aside = compiler_aside(compile_trainer, work, STAGE)
