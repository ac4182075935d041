"""The loss, the probes and the timeline, under the map."""
