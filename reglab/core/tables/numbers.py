"""Numbers and gaps as people spell them."""

import math
import re
from collections import Counter
from collections.abc import Iterable

# Among categories letter case counts: "Na" is sodium, and "None" is an answer.
TEXT_GAPS = {"", "?", "NA", "N/A", "n/a", "n.a.", "NaN", "nan", "NaT", "NULL", "null", "<NA>", "\\N"}
TEXT_GAPS |= {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#NV", "#WERT!"}
NUMBER_GAPS = {gap.lower() for gap in TEXT_GAPS} | {"none", "nil", "missing", "n.a", "n/d", "k.a.", "-nan"}
NUMBER_GAPS |= {"-", "--", "---", "–", "—", "−", ".", "..", "...", "…", ":"}

GROUPING = " \u00a0\u202f\u2009'’"
UNIT = "%|(?:US|R|A|C)?[$]|[€£¥₹₩₽₺]|USD|EUR|GBP|CHF|kr|zł"
DIGITS = (
    "(?:[0-9]+(?:[.,][0-9]*)?|[.,][0-9]+)(?:[eE][-+−]?[0-9]+)?"
    "|[1-9][0-9]{0,2}(?:,[0-9]{2,3})*,[0-9]{3}(?:[.][0-9]*)?"
    "|[1-9][0-9]{0,2}(?:[.][0-9]{3})+(?:,[0-9]*)?"
    f"|[1-9][0-9]{{0,2}}(?:[{GROUPING}][0-9]{{3}})+(?:[.,][0-9]*)?"
)
# Accountants write a loss in brackets, or with the minus last.
NUMBER = re.compile(
    rf"[-+−–(]?(?:(?P<before>{UNIT})\s*[-−–(]?)?(?P<digits>{DIGITS})(?:\s*(?P<after>{UNIT}))?[-)]?"
)
NEGATIVE = re.compile("[^0-9]*[-−–(].*|.*-")
AMBIGUOUS = re.compile("[1-9][0-9]{0,2}[.,][0-9]{3}")
TO_PYTHON = {".": str.maketrans("−", "-", GROUPING + ","), ",": str.maketrans("−,", "-.", GROUPING + ".")}


def match_number(cell: str) -> re.Match[str] | None:
    return NUMBER.fullmatch(cell) if ("(" in cell) == (")" in cell) else None


def decimal_marks(cells: Iterable[str]) -> set[str]:
    """The decimal marks that these cells prove, as 0,5 and 1.234,5 and $1,234 do but 1,234 does not."""
    matches = filter(None, map(match_number, cells))
    return {_decimal_mark(match) for match in matches if "e" not in match["digits"]} - {""}


def _decimal_mark(match: re.Match[str]) -> str:
    digits = match["digits"]
    if AMBIGUOUS.fullmatch(digits):
        return "." if match["before"] in ("$", "£", "¥", "₹") else ""
    if digits.count(",") > 1 or digits.count(".") > 1:
        return "." if digits.count(",") > 1 else ","
    point, comma = digits.rfind("."), digits.rfind(",")
    return "" if point == comma else "." if point > comma else ","


def parse_numbers(cells: list[str], marks: set[str]) -> tuple[dict[str, float], dict[str, str]]:
    """The value of each cell that is a number, and what is wrong with each that only looks like one.

    Where `marks` holds one decimal mark, it settles 1,234.
    """
    matches = {cell: match for cell in cells if (match := match_number(cell))}
    units = Counter(match["before"] or match["after"] for match in matches.values())
    usual_unit = next((unit for unit, _ in units.most_common() if unit), None)
    values, problems = {}, {}
    for cell, match in matches.items():
        digits, unit, mark = match["digits"], match["before"] or match["after"], _decimal_mark(match)
        if not mark and len(marks) == 1:
            (mark,) = marks
        elif not mark and AMBIGUOUS.fullmatch(digits):
            problems[cell] = f"could be {digits[:-4]}{digits[-3:]} or {digits[:-4]}.{digits[-3:]}"
            continue
        value = float(digits.translate(TO_PYTHON[mark or "."]))
        value = -value if NEGATIVE.fullmatch(cell) else value
        if math.isinf(value):
            problems[cell] = "is too large a number"
        # Beside $5 a bare 7 is dollars, but beside 5% it may be 7% or 700%.
        elif unit != usual_unit and (unit or (usual_unit == "%" and value != 0)):
            problems[cell] = "is in another unit than other cells"
        else:
            values[cell] = value / 100 if unit == "%" else value
    return values, problems
