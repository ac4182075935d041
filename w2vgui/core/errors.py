"""The two ways in which work ends early."""


class W2VError(Exception):
    """Something that the user can put right. The message names the file or setting, and the cause."""


class Cancelled(Exception):
    """Raised by a progress callback to abandon the work that called it."""
