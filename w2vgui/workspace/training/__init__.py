"""The watched training, its past, and what is measured as it runs."""
