"""The vectors of uses, and what follows from them."""
