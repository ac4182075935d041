"""What is open and selected, and the jobs at work on it. No Qt."""
