"""From vectors to scenes: the map and its past, the neighbour graph and the heat map."""
