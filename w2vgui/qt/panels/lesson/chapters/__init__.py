"""The live figure of each chapter."""
