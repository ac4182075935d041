"""Search, analogies and the query language. No Numba."""
