"""A pyqtgraph plot of clickable, labelled points, for any panel: `plot.ScenePlot`."""
