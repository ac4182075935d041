"""Questions about finished vectors: evaluation, evidence, axes, clusters, alignment."""
