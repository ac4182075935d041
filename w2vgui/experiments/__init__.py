"""Runs of many trainings: stability, comparison and sweeps."""
