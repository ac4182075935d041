"""What every feature builds on: the model in view, and how it is opened, trained, queried and saved."""
