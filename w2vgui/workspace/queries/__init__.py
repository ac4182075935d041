"""The parts that say more about the query."""
