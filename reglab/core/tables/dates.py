"""Dates as people spell them. The patterns suit both Python's `re` and Arrow's RE2."""

import pandas as pd
import pyarrow as pa

from .limits import cell_error
from .numbers import converted

MONTH = (
    "(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?"
    "|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)[.]?"
)
WEEKDAY = "(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? "
DAY = "[0-3]?[0-9](?:st|nd|rd|th|[.])?"
YEAR = "[12][0-9]{3}"
CALENDAR = (
    f"{YEAR}[-/.][01]?[0-9][-/.][0-3]?[0-9]|(?:19|20)[0-9]{{2}}[-/](?:0[1-9]|1[0-2])|[01]?[0-9]/(?:19|20)[0-9]{{2}}"
    f"|[0-3]?[0-9](?:[-/]|[.] ?)[0-3]?[0-9](?:[-/]|[.] ?){YEAR}"
    "|[0-3]?[0-9]/[0-3]?[0-9]/[0-9]{2}|[0-3][0-9][-.][0-3][0-9][-.][0-9]{2}"
    f"|(?:{DAY}[-/ ]?{MONTH},?[-/ ]?|{MONTH}[-/ ]{DAY},?[-/ ])(?:{YEAR}|[0-9]{{2}})"
    f"|{MONTH},?[- ]{YEAR}|{YEAR}[- ]{MONTH}(?:[- ]{DAY})?"
)
CLOCK = (
    "[0-9]{1,2}:[0-9]{2}(?::[0-9]{2}(?:[.,][0-9]+)?)?(?: ?[ap]m)?(?: "
    "?(?:z|utc|gmt|[-+][0-9]{2}(?::?[0-9]{2})?))?"
)
DATE = f"(?i:(?:{WEEKDAY})?(?:{CALENDAR})(?:(?:t|,? +){CLOCK})?)"

# Formats for dates whose punctuation has become single spaces and whose month names have three letters.
CLEAR_FORMATS = ["%Y %m %d", "%d %b %Y", "%b %d %Y", "%d %b %y", "%b %d %y", "%Y %b %d", "%b %Y", "%Y %b"]
CLEAR_FORMATS += ["%Y %m", "%m %Y"]
DAY_FIRST, MONTH_FIRST = ["%d %m %Y", "%d %m %y"], ["%m %d %Y", "%m %d %y"]
CLOCK_FORMATS = [
    clock + zone
    for zone in ("", "%z")
    for clock in ("%H:%M:%S", "%H:%M", "%H:%M:%S.%f", "%I:%M%p", "%I:%M:%S%p", "%I:%M:%S.%f%p")
]


def plain_dates(text: pa.ChunkedArray) -> pd.Series | None:
    """The fast path: ISO 8601 without a time zone. None for any other column."""
    moments = converted(text, pa.timestamp("us"))
    return None if moments is None else pd.Series(moments)


def spelled_dates(cells: pd.Series) -> pd.Series:
    """The moments of cells that all match DATE. Times with a zone are converted to UTC."""
    text = cells.str.lower().str.replace(f"^{WEEKDAY}", "", regex=True)
    calendar = text.str.replace(f"(?:t|,? +){CLOCK}$", "", regex=True)
    clock = text.str.replace(f"^(?:{CALENDAR})(?:$|t|,? +)", "", regex=True).replace("", "0:00:00")
    clock = clock.str.replace("(?:z|utc|gmt)$", "", regex=True).str.replace(" ", "").str.replace(",", ".")
    moments = _days(calendar, cells) + (_parse(clock, CLOCK_FORMATS) - pd.Timestamp("1900-01-01"))
    if moments.isna().any():
        line = moments.isna().idxmax()
        problem = "is not a valid date, or has day and month in another order than other cells. Correct it."
        raise cell_error(cells.name, line, cells[line], problem)
    return moments


def _days(calendar: pd.Series, cells: pd.Series) -> pd.Series:
    codes, distinct = calendar.factorize()
    words = pd.Series(distinct).str.replace("([0-9])(?:st|nd|rd|th)", r"\1", regex=True)
    words = words.str.replace("([a-z]{3})[a-z]*", r" \1 ", regex=True)
    words = words.str.replace("[-/., ]+", " ", regex=True).str.strip()
    in_digits = words.str.fullmatch("[0-9]{1,2} [0-9]{1,2} [0-9]+")
    day_first, month_first = _parse(words[in_digits], DAY_FIRST), _parse(words[in_digits], MONTH_FIRST)
    lead = day_first.count() - month_first.count()
    differs = day_first.notna() & month_first.notna() & (day_first != month_first)
    # Dates with dots put the day first wherever they are used.
    unclear = differs & ~pd.Series(distinct)[in_digits].str.contains(".", regex=False)
    if unclear.any() and day_first.isna().equals(month_first.isna()):
        line = cells.index[(codes == unclear.idxmax()).argmax()]
        problem = "could have the day or the month first. Write the dates as year-month-day, like 2024-01-31."
        raise cell_error(cells.name, line, cells[line], problem)
    days = pd.concat([_parse(words[~in_digits], CLEAR_FORMATS), month_first if lead < 0 else day_first])
    return days.sort_index().take(codes).set_axis(cells.index)


def _parse(text: pd.Series, formats: list[str]) -> pd.Series:
    """Each cell by the first format that fits it."""
    codes, distinct = text.factorize()
    moments = pd.Series(pd.NaT, index=range(len(distinct)), dtype="datetime64[us]")
    for pattern in formats:
        left = moments.isna().to_numpy()
        if left.any():
            parsed = pd.to_datetime(distinct[left], format=pattern, errors="coerce", utc=True)
            moments[left] = parsed.tz_localize(None).as_unit("us")
    return moments.take(codes).set_axis(text.index)
