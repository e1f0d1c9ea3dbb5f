"""Dates as people spell them."""

import re
from datetime import date, datetime, time, timedelta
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
    f"(?P<first>{DAY})(?P<mark>[-/]|[.] ?)(?P<second>{DAY})(?P=mark)(?={YEAR}|(?<=/)|(?<=[0-9]{{2}}.[0-9]{{2}}.))"
    f"(?P<year>{YEAR}|[0-9]{{2}})"
    f"|(?:{NTH}[-/ ]?{MONTH_NAME},?[-/ ]?|{MONTH_NAME}[-/ ]{NTH},?[-/ ])(?:{YEAR}|(?P<short_year>[0-9]{{2}}))"
    f"|{YEAR}[-/.][01]?[0-9][-/.]{DAY}|(?:19|20)[0-9]{{2}}[-/](?:0[1-9]|1[0-2])|[01]?[0-9]/(?:19|20)[0-9]{{2}}"
    f"|{MONTH_NAME},?[- ]{YEAR}|{YEAR}[- ]{MONTH_NAME}(?:[- ]{DAY})?)"
    "(?:(?:t|,? +)(?P<hour>[0-9]{1,2})(?P<minutes>:[0-9]{2}(?::[0-9]{2}(?:[.,][0-9]+)?)?)"
    " ?(?P<half>[ap]m)? ?(?:z|utc|gmt|(?P<zone>[-+][0-9]{2}(?::?[0-9]{2})?))?)?",
    re.IGNORECASE,
)


def parse_dates(cells: list[str], order: str | None) -> tuple[dict[str, datetime], dict[str, str]]:
    """The moment in UTC of each cell that is a date, and what is wrong with each that only looks like one.

    `order` says whether the "day" or the "month" comes first. Without it, the cells have to show that.
    """
    matches = {cell: match for cell in cells if (match := DATE.fullmatch(cell))}
    order = order or _proven_order([match for match in matches.values() if match["first"]])
    parse_calendar = cache(lambda text: parser.parse(text, default=datetime(2000, 1, 1)))
    values, problems = {}, {}
    for cell, match in matches.items():
        try:
            if not match["first"]:
                day = parse_calendar(_with_full_year(match))
            elif order or int(match["first"]) == int(match["second"]):
                day = _numbered_date(match, order)
            else:
                problems[cell] = "could have the day or the month first"
                continue
            values[cell] = day + _time_of_day(match)
        except ValueError:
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


def _numbered_date(match: re.Match[str], order: str | None) -> datetime:
    first, second = int(match["first"]), int(match["second"])
    day, month = (first, second) if order == "day" else (second, first)
    return datetime(_full_year(match["year"]), month, day)


def _with_full_year(match: re.Match[str]) -> str:
    calendar, short_year = match["calendar"], match["short_year"]
    return f"{calendar[:-2]}{_full_year(short_year)}" if short_year else calendar


def _time_of_day(match: re.Match[str]) -> timedelta:
    if not match["hour"]:
        return timedelta()
    hour = int(match["hour"])
    if match["half"]:
        hour = hour % 12 + (12 if match["half"].lower() == "pm" else 0)
    clock = time.fromisoformat(f"{hour:02}{match['minutes']}{match['zone'] or 'Z'}")
    return datetime.combine(date(2000, 1, 1), clock) - datetime.fromisoformat("2000-01-01T00:00Z")
