"""What the public Python names do. The command line calls these too."""
