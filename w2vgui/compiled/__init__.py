"""What all Numba code shares: the cache and vector instructions."""
