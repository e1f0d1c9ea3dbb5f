"""Dates as people spell them."""

import re
from datetime import UTC, date, datetime
from functools import cache

from dateutil import parser

MONTH_NAME = (
    "(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?"
    "|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)[.]?"
)
DAY, YEAR = "(?:0?[1-9]|[12][0-9]|3[01])", "[12][0-9]{3}"
NTH = f"{DAY}(?:st|nd|rd|th|[.])?"
# dateutil finds a date in nearly any digits, so only these forms reach it.
DATE = re.compile(
    "(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?(?P<calendar>"
    r"(?![0-9]{1,2}[-.][0-9][-.][0-9]{2}\b|[0-9][-.][0-9]{2}[-.][0-9]{2}\b)"  # 1.2.10 is a version
    f"(?P<first>{DAY})(?P<mark>[-/]|[.] ?)(?P<second>{DAY})(?P=mark)(?P<year>{YEAR}|[0-9]{{2}})"
    f"|(?:{NTH}[-/ ]?{MONTH_NAME},?[-/ ]?|{MONTH_NAME}[-/ ]{NTH},?[-/ ])(?:{YEAR}|(?P<short_year>[0-9]{{2}}))"
    f"|{YEAR}[-/.][01]?[0-9][-/.]{DAY}|(?:19|20)[0-9]{{2}}[-/](?:0[1-9]|1[0-2])|[01]?[0-9]/(?:19|20)[0-9]{{2}}"
    f"|{MONTH_NAME},?[- ]{YEAR}|{YEAR}[- ]{MONTH_NAME}(?:[- ]{DAY})?)"
    "(?:(?:t|,? +)(?P<clock>[0-9]{1,2}:[0-9]{2}(?::[0-9]{2}(?:[.,][0-9]+)?)?(?: ?[ap]m)?"
    "(?: ?(?:z|utc|gmt|[-+][0-9]{2}(?::?[0-9]{2})?))?))?",
    re.IGNORECASE,
)
MIDNIGHT = datetime(2000, 1, 1, tzinfo=UTC)  # fills in what a date or a time leaves out


def parse_dates(cells: list[str], order: str | None) -> tuple[dict[str, datetime], dict[str, str]]:
    """The moment in UTC of each cell that is a date, and what is wrong with each that only looks like one.

    `order` says whether the "day" or the "month" comes first. Without it, the cells have to show that.
    """
    matches = {cell: match for cell in cells if (match := DATE.fullmatch(cell))}
    order = order or _proven_order([match for match in matches.values() if match["first"]])
    parse = cache(lambda text: parser.parse(text.upper(), default=MIDNIGHT))
    values, problems = {}, {}
    for cell, match in matches.items():
        if match["first"] and not order and int(match["first"]) != int(match["second"]):
            problems[cell] = "could have the day or the month first"
            continue
        try:
            day = parse(_calendar(match, order)).replace(tzinfo=None)
            values[cell] = day + (parse(match["clock"] or "0:00") - MIDNIGHT)
        except (ValueError, OverflowError):
            problems[cell] = "is not a valid date, or has day and month in another order than other cells"
    return values, problems


def _proven_order(matches: list[re.Match[str]]) -> str | None:
    lead = sum((int(match["first"]) > 12) - (int(match["second"]) > 12) for match in matches)
    if lead < 0:
        return "month"
    # Dates with dots put the day first wherever they are used.
    return "day" if any(int(match["first"]) > 12 or "." in match["mark"] for match in matches) else None


def _full_year(year: str) -> int:
    """Tables mostly record the past, so two digits are the latest such year up to next year."""
    latest = date.today().year + 1
    return int(year) if len(year) == 4 else latest - (latest - int(year)) % 100


def _calendar(match: re.Match[str], order: str | None) -> str:
    """The date with a full year, which comes first where dateutil would have to guess the order."""
    if match["first"]:
        day, month = match.group("first", "second") if order == "day" else match.group("second", "first")
        return f"{_full_year(match['year'])}-{month}-{day}"
    if match["short_year"]:
        return f"{match['calendar'][:-2].rstrip('-/ ')} {_full_year(match['short_year'])}"
    return match["calendar"]
