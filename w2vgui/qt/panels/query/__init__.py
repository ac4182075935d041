"""The query pane: a question, its answers, and the evidence for them."""
