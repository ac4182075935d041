"""The Lesson's chapters as plain computations."""
