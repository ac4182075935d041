"""Work that takes many trainings."""
