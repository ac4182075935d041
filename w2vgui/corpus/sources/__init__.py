"""Finds the documents in files, folders and archives. Each format loads its library only when needed."""
