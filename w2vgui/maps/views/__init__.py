"""Each way to picture words, as a scene with the numbers behind it."""
