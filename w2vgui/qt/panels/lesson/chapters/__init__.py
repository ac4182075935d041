"""The live demo of each chapter."""
