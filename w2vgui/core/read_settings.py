"""Everything that decides which words are found in a corpus's files."""

from dataclasses import dataclass

from w2vgui.core.conditions import Condition
from w2vgui.core.errors import W2VError
from w2vgui.core.fields import Settings, setting
from w2vgui.core.spelling import check_encoding

AUTO, NONE = "auto", "none"
SPACES, LEGACY = "spaces", "legacy"


@dataclass(frozen=True, kw_only=True)
class ReadSettings(Settings):
    column: tuple[str, ...] = setting(
        "Text columns", "A column of a table that holds the text, by name or by number from 1.", default=()
    )
    metadata: str = setting(
        "Table about the files",
        "A CSV file or workbook with a row for each file. With auto, one that lies among the files is used; "
        "with none, no table is joined.",
        default=AUTO,
    )
    where: tuple[str, ...] = setting(
        "Keep only",
        "Read only the documents that meet a condition on a column, such as region=north or year>=1945.",
        default=(),
    )
    encoding: str = setting("Encoding", "Such as utf-8 or cp1252. Otherwise it is detected.", default="")
    read_as: str = setting(
        "File format",
        "The format of text files whose names don't tell, such as standard input.",
        default="auto",
        choices=("auto", "text", "markdown", "html", "xml", "csv", "json"),
    )
    line_ends: str = setting(
        "A line end is a",
        "Context stops at a break. It runs across a space, as in wrapped text, up to a blank line.",
        default="auto",
        choices=("auto", "break", "space"),
    )
    language: str = setting(
        "Language",
        "A code or a name, such as fr or French. It decides elision, capitals, lemmas and stop words. "
        "With auto it is detected; with none, no language's rules apply.",
        default=AUTO,
    )
    split: str = setting(
        "Split into words",
        "With spaces, text that is already prepared is split at its spaces alone. "
        "With legacy, words and phrases are found as in version 0.1.0.",
        default=AUTO,
        choices=(AUTO, SPACES, LEGACY),
    )
    lemmas: bool = setting(
        "Count forms as one word",
        "Count each form as its lemma, such as mice as mouse. Passages show the text as written.",
        default=False,
    )
    keep_case: bool = setting("Keep case", "Count Bill and bill as different words.", default=False)
    drop_numbers: bool = setting("Drop numbers", "Leave out words that have no letter.", default=False)
    placeholders: bool = setting(
        "Hide addresses and long numbers",
        "E-mail addresses, links and long numbers become <email>, <url> and <number>.",
        default=True,
    )
    stop_words: str = setting(
        "Drop stop words",
        "Leave out the function words of a language, such as en or fr. With auto, it is the text's own.",
        default="",
    )
    drop_word: tuple[str, ...] = setting("Drop these words", "Another word to leave out.", default=())
    drop_duplicates: bool = setting(
        "Drop duplicate documents", "Of documents with the same words, keep the first.", default=False
    )
    drop_repeated_lines: bool = setting(
        "Drop repeated lines", "Leave out lines that many documents share, such as signatures.", default=False
    )
    merge: tuple[str, ...] = setting(
        "Merge spellings", "Count one spelling as another, written as colour=color.", default=()
    )
    phrases: bool = setting("Find phrases", "Join words that keep together, as in new_york.", default=False)
    phrase_threshold: float = setting(
        "Phrase score",
        "The least score (normalised PMI) of a phrase: 0 is chance, 1 is never apart.",
        default=0.5,
        low=0,
        high=1,
    )
    phrase_min_count: int = setting(
        "Phrase count", "How often a pair must occur to be a phrase.", default=5, low=1, high=10**9
    )
    phrase_passes: int = setting(
        "Phrase passes", "A second pass finds longer ones, as in new_york_times.", default=1, low=1, high=3
    )
    not_phrase: tuple[str, ...] = setting("Struck-out phrases", "A phrase to leave unjoined.", default=())

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.encoding:
            check_encoding(self.encoding)
        for pair in self.merge:
            if [len(side.split()) for side in pair.split("=")] != [1, 1]:
                raise W2VError(f"A merge (--merge) is two words, as in colour=color, not {pair!r}.")
        for condition in self.where:
            Condition.parse(condition)

    @property
    def table_path(self) -> str:
        """The table about the files, if one was chosen."""
        return "" if self.metadata in (AUTO, NONE) else self.metadata
