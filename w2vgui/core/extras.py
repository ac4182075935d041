"""Advice for when an optional dependency is missing."""

from importlib.util import find_spec


def how_to_add(package: str) -> str:
    """A sentence without its full stop. The Windows installer and uv bring no pip."""
    if find_spec("pip"):
        return f"To add it, run: pip install {package}"
    return "To get it, see “Optional parts” on the manual's page “Installing”"
