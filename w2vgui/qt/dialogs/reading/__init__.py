"""The preview of what was read, with the options that change it."""
