"""All of the map but its widgets: layouts, clusters, labels, views and their figures."""
