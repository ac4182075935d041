"""Opening, previewing, saving and reporting."""
