"""Short names for the arrays that pass between packages."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]


def concatenated_ranges(starts: Ints, ends: Ints) -> Ints:
    """The indices from starts[0] up to ends[0], then from starts[1] up to ends[1], and so on."""
    lengths = ends - starts
    return np.repeat(starts - (np.cumsum(lengths) - lengths), lengths) + np.arange(lengths.sum())
