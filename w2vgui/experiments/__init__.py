"""Runs of many trainings: stability and sweeps."""
