"""The dialogs that the menus and commands open."""
