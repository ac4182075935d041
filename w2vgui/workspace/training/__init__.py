"""What follows a training: its timeline, probes, benchmarks and summary."""
