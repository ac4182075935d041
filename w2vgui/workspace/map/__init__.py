"""The map's state, and the jobs that lay it out."""
