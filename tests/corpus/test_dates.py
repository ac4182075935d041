import re
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from w2vgui.core.errors import W2VError
from w2vgui.corpus.dates import read_scale

FORMS = [
    "%Y-%m-%d",
    "%Y%m%d",
    "%d/%m/%Y",
    "%m/%d/%Y",
    "%d.%m.%Y 23:59",
    "%B %d, %Y",
    "%d-%b-%Y",
    "%Y年%m月%d日",
]
FORMS += ["%Y-%m-%dT10:00:00+01:00", "%a %b %d 20:19:24 +0000 %Y", "%m/%d/%Y 3:04 PM", "talk_%Y_%m_%d.txt"]
days = st.dates(date(1700, 1, 1), date(2090, 1, 1))


def written(day, form):
    """Field by field, since Windows's strftime takes only the letters of its code page."""
    return re.sub("%.", lambda field: day.strftime(field[0]), form)


def periods(cells, *cuts):
    return read_scale(cells, cuts).periods().tolist()


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(days, max_size=8), days, st.sampled_from(FORMS))
def test_every_form_puts_every_day_on_its_side(column, cut, form):
    column = [*column, cut, date(2020, 11, 15)]
    assert periods([written(day, form) for day in column], cut) == [day >= cut for day in column]


@pytest.mark.parametrize(
    ("cells", "cuts", "expected"),
    [
        (
            ["15/11/2020", "Aug 2020", "2020-9-1", "5/2020", "2019", "", "n/a"],
            ["2020-06-01"],
            [1, 1, 1, 0, 0, -1, -1],
        ),
        (["01/07/2020", "13/01/2020"], ["June 2020"], [1, 0]),
        (["01/07/2020", "01/13/2020"], ["2020-06"], [0, 0]),
        (["01/07/2019", "01/07/2020"], [2020], [0, 1]),
        (["3rd of March 1851", "Sept. 4, 1851", "1851-04"], ["1851-05-01"], [0, 1, 0]),
        (
            ["1851-moby-dick.txt", "1914-1918.txt", "log20200315.txt", "pg18510.txt"],
            [1900, 1915],
            [0, 1, 2, -1],
        ),
        (["20200315", "20200715"], [20200601], [0, 1]),
        (["1577836800", "1604000000000"], ["2020-06-01"], [0, 1]),
        (["1577836800", "1604000000"], [1600000000], [0, 1]),
        (["-44", "1900.5", "1900", "1e4", "20200315"], [1900.25], [0, 1, 0, 1, 1]),
        (["1,5", "1,250", "3"], [1.4], [1, 0, 1]),
        (["1,250", "1,250,000", "3"], [1000], [1, 1, 0]),
    ],
)
def test_columns_as_people_write_them(cells, cuts, expected):
    assert periods(cells, *cuts) == expected


@pytest.mark.parametrize(
    ("cells", "cut", "message"),
    [
        (["01/07/2020", "02/03/2020"], "2020-06-01", "'01/07/2020'.*day or its month.*year first"),
        (["13/01/2020", "01/13/2020", "01/07/2020"], "2020-06-01", "'01/07/2020'.*day or its month"),
        (["2019", "2020"], "2020-06-01", "'2020'.*no exact day"),
        (["Aug 2020"], "2020-08-15", "'Aug 2020'.*no exact day"),
        (["3 juillet 2020"], "2020-06-01", "'3 juillet 2020'"),
        (["2020-02-31"], "2020-06-01", "'2020-02-31'"),
        (["15/11/20"], "2020", "year of '15/11/20'"),
        (["15-Nov-20"], "2020", "year of '15-Nov-20'"),
        (["43983"], "2020-06-01", "'43983'.*not a date"),
        (["1,250", "900"], "1000", "comma of '1,250'"),
        (["2020-01-01"], "01/06/2020", "Can't cut at"),
        (["2020-01-01"], "3 mars 2020", "Can't cut at"),
    ],
)
def test_what_is_ambiguous_is_refused_by_name(cells, cut, message):
    with pytest.raises(W2VError, match=message):
        periods(cells, cut)
