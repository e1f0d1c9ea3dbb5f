"""Gaps, numbers and dates as people spell them."""

import re
from datetime import UTC, date, datetime, timedelta
from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from dateutil import parser

from .options import DATE_ORDERS, DECIMAL_MARKS

BLANKS = " \t\n\u00a0\u202f\u2009\u200b\ufeff\u3000"
PADDING = f"[{BLANKS},;]*"  # Spreadsheets leave stray separators in it.
# Among categories letter case counts: "Na" is sodium, and "None" is an answer.
TEXT_GAPS = ["", "?", "NA", "N/A", "n/a", "n.a.", "NaN", "nan", "NaT", "NULL", "null", "<NA>", "\\N"]
TEXT_GAPS += ["#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#NV", "#WERT!"]
GAPS = [gap.lower() for gap in TEXT_GAPS] + ["none", "nil", "missing", "n.a", "n/d", "k.a.", "-nan"]
GAPS += ["-", "--", "---", "–", "—", "−", ".", "..", "...", "…", ":"]

MARKS = ((".", ","), (",", "."))  # each decimal mark, and what parts the thousands beside it
SPACES = " \u00a0\u202f\u2009'’"
UNIT = "%|(?:US|R|A|C)?[$]|[€£¥₹₩₽₺]|USD|EUR|GBP|CHF|kr|zł"
GROUPED = f"[1-9][0-9]{{0,2}}(?:(?:[{SPACES}][0-9]{{3}})+|(?:GROUP[0-9]{{2,3}})*GROUP[0-9]{{3}})"
DIGITS = f"(?:(?:[0-9]+(?:MARK[0-9]*)?|MARK[0-9]+)(?:[eE][-+]?[0-9]+)?|{GROUPED}(?:MARK[0-9]*)?)"
AMOUNT = f"(?:(?:{UNIT})[{SPACES}]*[-−–]?)?{DIGITS}(?:[{SPACES}]*(?:{UNIT}))?"
SIGNED = f"[-+−–]?{AMOUNT}-?|(?:[$€£] *)?[(]{AMOUNT}[)]"  # accountants write a loss as 5- or (5)
NUMBER = {mark: SIGNED.replace("MARK", f"[{mark}]").replace("GROUP", f"[{other}]") for mark, other in MARKS}

MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:r?uary|ch|il|e|y|ust|t|t?ember|ober)?[.]?"
DAY, MM, YEAR = "(?:0?[1-9]|[12][0-9]|3[01])(?:st|nd|rd|th)?", "(?:0[1-9]|1[0-2])", "[12][0-9]{3}"
# dateutil finds a date in nearly any digits, so only these forms reach it.
DATE = re.compile(
    "(?i)(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?(?P<calendar>"
    r"(?!\d\d?[-.]\d[-.]\d\d\b|\d[-.]\d\d[-.]\d\d\b)"  # 1.2.10 is a version
    rf"(?:(?P<first>[0-3]?\d)(?P<mark>[-/]|[.] ?)(?P<second>0?[1-9]|[1-3]\d)(?P=mark)"
    rf"|{DAY}[-/. ]*{MONTH},?[-/ ]?|{MONTH}[-/ ]{DAY},?[-/ ])(?:{YEAR}|(?P<short_year>\d\d))"
    rf"|{YEAR}[-/.](?:[01]?\d|{MONTH})[-/.]{DAY}|(?:19|20)\d\d-{MM}|(?:[01]?\d/|{MONTH},?[- ])[12][09]\d\d)"
    r"(?:(?:t|,? +)(\d\d?:\d\d)(?::([0-5]\d(?:\.\d+)?))?((?: ?[ap]m)?(?: ?(?:z|utc|gmt|[-+][\d:]+))?))?"
)
MIDNIGHT = datetime(2000, 1, 1, tzinfo=UTC)  # fills in what a date or a time leaves out
Parsed = tuple[np.ndarray, np.ndarray]  # each cell's value, and its problem if it only looks like one


def is_value(cell: str) -> bool:
    return len(cell) < 100 and any(re.fullmatch(form, cell) for form in (*NUMBER.values(), DATE.pattern))


def is_word(cell: str) -> bool:
    return cell.lower() not in GAPS and not is_value(cell)


def matches(cells: pa.Array | pa.ChunkedArray, pattern: str) -> np.ndarray:
    return np.array(pc.match_substring_regex(cells, f"^(?:{pattern})$"), bool)


def decimal_marks(cells: pa.Array) -> set[str]:
    """The decimal marks that these cells prove, as 0,5 and 1.234,5 and $1,234 do but 1,234 does not."""
    cells = cells.filter(~matches(cells, ".*e.*"))  # exponents come from programs, whatever the country
    point, comma = matches(cells, NUMBER["."]), matches(cells, NUMBER[","])
    proofs = {".": point & (~comma | matches(cells, "[-(]?[$£¥₹].*[.,].*")), ",": comma & ~point}
    return {mark for mark, proof in proofs.items() if proof.any()}


def parse_values(cells: pa.Array, asked: str, marks: set[str], customary: set[str]) -> Parsed:
    first = [bool(DATE.fullmatch(cell)) for cell in cells[:50].to_pylist() if is_value(cell)]
    if asked.startswith("dates") or (not asked and sum(first) > len(first) / 2):
        return _dates(cells.to_pylist(), DATE_ORDERS.get(asked))
    if not asked and not first:
        return np.full(len(cells), np.nan), np.full(len(cells), "")
    marks = {DECIMAL_MARKS[asked]} if asked in DECIMAL_MARKS else decimal_marks(cells) or marks
    return _numbers(cells, marks or (set() if matches(cells, ".*,.*").any() else customary))


def _numbers(cells: pa.Array, marks: set[str]) -> Parsed:
    readings = []
    for mark in ",." if marks == {","} else ".,":
        digits = pc.utf8_trim(pc.if_else(matches(cells, NUMBER[mark]), cells, None), f"-−–{SPACES}{UNIT}")
        digits = pc.replace_substring_regex(digits, f"[^-0-9eE{mark}]", "")
        readings.append(np.array(pc.replace_substring(digits, mark, ".").cast(pa.float64())))
    values, largest = np.where(np.isnan(readings[0]), readings[1], readings[0]), np.maximum(*readings)
    problems = np.where(np.isinf(values), np.array("is too large a number", object), "")
    unclear = (largest > np.minimum(*readings)) & (len(marks) != 1)
    problems[unclear] = [f"could be {number:.0f} or {number / 1000:.3f}" for number in largest[unclear]]
    units = pc.utf8_trim(cells, f"-+−–(){SPACES}0123456789.,")
    if (has_unit := ~np.isnan(values) & matches(units, UNIT)).any():
        unit = units[has_unit.argmax()].as_py()
        # Beside $5 a bare 7 is dollars, but beside 5% it may be 7% or 700%.
        values, needs_unit = (values / 100, values > 0) if unit == "%" else (values, has_unit)
        problems[needs_unit & np.array(pc.not_equal(units, unit))] = "is in another unit than other cells"
    values[problems != ""] = np.nan
    return np.where(matches(cells, "[^0-9]*[-−–(].*|.*-"), -values, values), problems


def _dates(cells: list[str], order: str | None) -> Parsed:
    found = {place: match for place, cell in enumerate(cells) if (match := DATE.fullmatch(cell))}
    # The first date that shows an order sets it. With dots, the day comes first in every country.
    for match in (match for match in found.values() if match["first"] and not order):
        is_day_first = int(match["first"]) > 12 or "." in match["mark"]
        order = "month" if int(match["second"]) > 12 else "day" if is_day_first else None
    latest = date.today().year + 1  # that a year of two digits can be, as tables mostly record the past
    parse = cache(lambda text: parser.parse(text.upper(), default=MIDNIGHT))
    values, problems = np.full(len(cells), None, "datetime64[us]"), np.full(len(cells), "", object)
    for place, match in found.items():
        calendar, first, _, second, short_year, clock, seconds, zone = match.groups("")
        if short_year:
            calendar = f"{calendar[:-2].rstrip('-/ ')} {latest - (latest - int(short_year)) % 100}"
        if first:  # With the year in front, dateutil has no order to guess.
            calendar = f"{calendar[-4:]}-" + (f"{second}-{first}" if order == "day" else f"{first}-{second}")
        try:  # The seconds are added apart, so that few distinct times are parsed.
            time = parse(clock + zone or "0:00") - MIDNIGHT + timedelta(seconds=float(seconds or 0))
            values[place] = parse(calendar).replace(tzinfo=None) + time
        except (ValueError, OverflowError):
            problems[place] = "is not a valid date, or has day and month in another order than other cells"
        if first and not order and int(first) != int(second):
            values[place], problems[place] = None, "could have the day or the month first"
    return values, problems
