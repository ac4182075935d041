"""Settings, vocabulary, errors and other things that every package needs. No Numba."""
