"""The three ways to flatten vectors. Loading this needs no Numba."""

import contextlib
import io
import re

import numpy as np

from w2vgui.core.arrays import Floats
from w2vgui.core.errors import W2VError
from w2vgui.core.progress import Progress, silent
from w2vgui.maps.layout.geometry import pca, standardised

METHODS = {"live": "Live layout", "pca": "PCA", "tsne": "t-SNE"}
DEFAULT_WORDS = 5_000
MAX_WORDS = 100_000  # the neighbour search grows with the square of this
_ITERATIONS = 1000  # of t-SNE
_FEW_WORDS = 3000  # below this, threads on a busy computer spend their time waiting for each other


def project(unit: Floats, method: str, progress: Progress = silent) -> Floats:
    """A point for each vector of length 1."""
    if method == "live":
        from w2vgui.maps.layout.live import lay_out

        return lay_out(unit, progress)
    if method == "pca":
        return standardised(pca(unit))
    if method == "tsne":
        return tsne(unit, progress)
    raise W2VError(f"The method (--method) must be {' or '.join(METHODS)}, not {method!r}.")


def tsne(unit: Floats, progress: Progress = silent) -> Floats:
    """t-SNE with scikit-learn's defaults, as far as the number of words allows."""
    flat = standardised(pca(unit))
    if len(unit) < 4 or not np.ptp(flat[:, 0]):  # scikit-learn crashes on a start with no spread
        return flat
    progress("Running t-SNE", 0)
    from sklearn.manifold import TSNE
    from threadpoolctl import threadpool_limits

    method = TSNE(
        perplexity=min(30, (len(unit) - 1) / 3),
        init=flat * (1e-4 / flat[:, 0].std()),  # its own start, which it can't make from one dimension
        max_iter=_ITERATIONS,
        random_state=0,
        verbose=2,
    )
    threads = 1 if len(unit) < _FEW_WORDS else None
    with contextlib.redirect_stdout(_Log(progress)), threadpool_limits(threads, "openmp"):
        return standardised(method.fit_transform(unit))


class _Log(io.StringIO):
    """Turns what t-SNE prints into progress, which it reports in no other way."""

    def __init__(self, progress: Progress) -> None:
        super().__init__()
        self._progress = progress

    def write(self, text: str) -> int:
        if reached := re.search(r"Iteration (\d+): error", text):
            self._progress("Running t-SNE", int(reached[1]) / _ITERATIONS)
        return len(text)
