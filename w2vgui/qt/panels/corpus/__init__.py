"""The left side of the window: what was read, the training, its settings and the word lists."""
