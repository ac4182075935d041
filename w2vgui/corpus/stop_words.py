"""The function words of a language."""

from w2vgui.core.errors import W2VError
from w2vgui.core.read_settings import AUTO
from w2vgui.core.spelling import fold

# The Stopwords ISO list for English also takes words that people study, such as "man", "work" and "world".
_ENGLISH = """
    a an the this that these those some any each every either neither no all both such other another
    i me my mine myself we us our ours ourselves you your yours yourself yourselves he him his himself
    she her hers herself it its itself they them their theirs themselves who whom whose which what
    am is are was were be been being have has had having do does did doing
    can could may might must shall should will would cannot
    of in on at to for from by with without about above below after before against among between during
    into onto upon over under through until up down out off within towards
    and or but nor so yet if then than as because while although though whether when where why how
    not only very too also just there here again once more most own same
    i'm i've i'll i'd you're you've you'll you'd he's he'll he'd she's she'll she'd it's we're we've we'll
    we'd they're they've they'll they'd that's there's what's who's let's isn't aren't wasn't weren't
    don't doesn't didn't haven't hasn't hadn't can't couldn't won't wouldn't shouldn't mustn't
"""
ENGLISH = frozenset(_ENGLISH.split())


def languages() -> list[str]:
    """Two-letter codes."""
    import stopwordsiso

    return sorted(stopwordsiso.langs())


def function_words(language: str) -> frozenset[str]:
    """None for a language that has no list."""
    if language in ("", "en"):
        return ENGLISH if language else frozenset()
    import stopwordsiso

    return frozenset(map(fold, stopwordsiso.stopwords(language)))


def stop_words(choice: str, text_language: str) -> frozenset[str]:
    language = choice.strip().lower()
    if not language:
        return frozenset()
    language = {AUTO: text_language, "english": "en"}.get(language, language)
    if words := function_words(language):
        return words
    which = repr(language) if language else "a text whose language is not known"
    raise W2VError(
        f"There are no stop words (--stop-words) for {which}. Choose from: {', '.join(languages())}."
    )
