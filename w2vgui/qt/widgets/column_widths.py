"""Shares a table's width among its columns."""

from collections.abc import Sequence

from w2vgui.qt.widgets.table_model import Column

_PADDING, _TIGHT_PADDING = 20, 14
_BAR_WIDTH = 96
_TEXT_WIDTH, _TIGHT_TEXT_WIDTH = 100, 64  # the least that a wide column is squeezed to


def column_widths(columns: Sequence[Column], text_widths: Sequence[int], room: int) -> list[int | None]:
    """None for each column that shares what the others leave.

    Short of room, the columns close up. If that is still too little, the table scrolls.
    """
    has_wide = any(column.is_wide for column in columns)
    for padding, bar, squeezed in (
        (_PADDING, _BAR_WIDTH, _TEXT_WIDTH),
        (_TIGHT_PADDING, 0, _TIGHT_TEXT_WIDTH),
    ):
        widths = [
            min(text + padding, squeezed) if column.is_wide else max(text + padding, bar * column.bar)
            for column, text in zip(columns, text_widths, strict=True)
        ]
        if (spare := room - sum(widths)) >= 0:
            return [
                (None if column.is_wide else width) if has_wide else width + spare // len(widths)
                for column, width in zip(columns, widths, strict=True)
            ]
    return list(widths)
