"""The saved file."""
