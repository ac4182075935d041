"""Figures and the HTML report, drawn without a window."""
