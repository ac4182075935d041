"""Numeric problems for each chapter, made from a seed."""
