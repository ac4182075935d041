"""Downloads, the preview of a reading, and the report."""
