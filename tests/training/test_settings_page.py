from scripts.settings_tables import PAGE, refreshed


def test_the_page_matches_the_code():
    """Run scripts/settings_tables.py to update it."""
    text = PAGE.read_text("utf-8")
    assert refreshed(text) == text
