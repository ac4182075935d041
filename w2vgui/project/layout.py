"""What the reader and the writer of a project file agree on. docs/files.md describes the format."""

FORMAT = "w2vgui project"
VERSION = 1
