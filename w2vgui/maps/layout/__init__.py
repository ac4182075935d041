"""Where each word goes on the plane."""
