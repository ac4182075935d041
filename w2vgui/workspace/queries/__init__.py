"""The query, its evidence, and the user's word lists."""
