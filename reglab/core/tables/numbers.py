"""Numbers as people spell them. The patterns suit both Python's `re` and Arrow's RE2."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from .limits import TableError, cell_error

FORMULA_ERRORS = {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#NV", "#WERT!"}
# Among categories letter case counts: "Na" is sodium, and "None" is an answer.
TEXT_GAPS = {"", "?", "NA", "N/A", "n/a", "n.a.", "NaN", "nan", "NaT", "NULL", "null", "<NA>", "\\N"}
TEXT_GAPS |= FORMULA_ERRORS
NUMBER_GAPS = {gap.lower() for gap in TEXT_GAPS} | {"none", "nil", "missing", "n.a", "n/d", "k.a.", "-nan"}
NUMBER_GAPS |= {"-", "--", "---", "–", "—", "−", ".", "..", "...", "…"}

SPACE = "[ \u00a0\u202f\u2009]"
GROUPING = "[ \u00a0\u202f\u2009'’]"
SIGN = "[-+−–]"
CURRENCY = "(?:(?:US|R|A|C)?[$]|[€£¥₹₩₽₺]|USD|EUR|GBP|CHF|kr|zł)"
DIGITS = (
    "(?:(?:[0-9]+[.,]?[0-9]*|[.,][0-9]+)(?:[eE][-+−]?[0-9]+)?"
    "|[1-9][0-9]{0,2}(?:,[0-9]{2,3})*,[0-9]{3}(?:[.][0-9]*)?"
    "|[1-9][0-9]{0,2}(?:[.][0-9]{3})+(?:,[0-9]*)?"
    f"|[1-9][0-9]{{0,2}}(?:{GROUPING}[0-9]{{3}})+(?:[.,][0-9]*)?)"
)
AMOUNT = f"(?:{CURRENCY}{SPACE}*)?{DIGITS}(?:{SPACE}*(?:%|{CURRENCY}))?"
# Accountants write a loss in brackets, or with the minus last.
NUMBER = f"(?:{SIGN}?{AMOUNT}|{CURRENCY}{SPACE}*(?:{SIGN}{DIGITS}|[(]{DIGITS}[)])|[(]{AMOUNT}[)]|{DIGITS}-)"

# These apply to what digits_of leaves.
AMBIGUOUS = "[1-9][0-9]{0,2}[.,][0-9]{3}"
DECIMAL_POINT = "[0-9,]*[.][^.,]*|.*,.*,[0-9]+"
DECIMAL_COMMA = "[0-9.]*,[^.,]*|.*[.].*[.][0-9]+"


def converted(text: pa.ChunkedArray, kind: pa.DataType) -> np.ndarray | None:
    """The fast path: a column as programs write it. None for any other column."""
    try:
        pc.cast(text[:200], kind)  # a cast that fails is slow, so let it fail early
        return pc.cast(text, kind).to_numpy(zero_copy_only=False)
    except pa.ArrowInvalid:
        return None


def whole_numbers(text: pa.ChunkedArray) -> np.ndarray | None:
    """Exact however long, as identifiers must be. Arrow would take 0x1F for a number too."""
    numbers = converted(text, pa.int64())
    return None if numbers is None or has_character(text, "x") or has_character(text, "X") else numbers


def plain_numbers(text: pa.ChunkedArray) -> np.ndarray | None:
    numbers = converted(text, pa.float64())
    return None if numbers is None or np.isinf(numbers).any() else numbers


def comma_numbers(text: pa.ChunkedArray) -> np.ndarray | None:
    """The same with decimal commas. Swapping the raw bytes is much quicker than replacing in each cell."""
    if has_character(text, "."):
        return None
    swapped = []
    for chunk in text.chunks:
        valid, offsets, characters = chunk.buffers()
        buffers = [valid, offsets, pa.py_buffer(characters.to_pybytes().replace(b",", b"."))]
        swapped.append(pa.Array.from_buffers(chunk.type, len(chunk), buffers, offset=chunk.offset))
    return plain_numbers(pa.chunked_array(swapped))


def has_character(text: pa.ChunkedArray, character: str) -> bool:
    # A slice shares the bytes of rows outside it, so a hit in the bytes has to be confirmed.
    suspects = (chunk for chunk in text.chunks if character.encode() in chunk.buffers()[2].to_pybytes())
    return any(pc.any(pc.match_substring(chunk, character)).as_py() for chunk in suspects)


def digits_of(cells: pd.Series) -> pd.Series:
    """Each number without its sign, currency or spaces, and "" for every other cell."""
    numbers = cells.where(cells.str.fullmatch(NUMBER), "")
    return numbers.str.replace("^[^0-9.,]+|[^0-9.,]+$|" + GROUPING, "", regex=True)


def decimal_marks(cells: pd.Series, digits: pd.Series) -> set[str]:
    """The decimal marks that these cells prove, as 0,5 and 1.234,5 do but 1,234 does not."""
    unclear = digits.str.fullmatch(AMBIGUOUS)
    clear = digits[~unclear]
    patterns = {".": DECIMAL_POINT, ",": DECIMAL_COMMA}
    marks = {mark for mark, pattern in patterns.items() if clear.str.fullmatch(pattern).any()}
    return marks or ({"."} if cells[unclear].str.match("[-(]?[$£¥₹]").any() else set())


def ambiguity_error(column: object, line: object, value: str) -> TableError:
    digits = digits_of(pd.Series([value], dtype="str")).iloc[0]
    whole, decimal = digits[:-4] + digits[-3:], f"{digits[:-4]}.{digits[-3:]}"
    return cell_error(
        column,
        line,
        value,
        f"could be {whole} or {decimal}. Remove the thousands separators, or write it as {digits}0 "
        "if it has decimals.",
    )


def spelled_numbers(cells: pd.Series, digits: pd.Series, marks: set[str]) -> pd.Series:
    """The values of cells that are all numbers. `marks` holds the decimal mark that settles 1,234."""
    unclear = digits.str.fullmatch(AMBIGUOUS)
    if len(marks) != 1 and unclear.any():
        raise ambiguity_error(cells.name, unclear.idxmax(), cells[unclear].iloc[0])
    has_comma = digits.str.fullmatch(DECIMAL_COMMA).mask(unclear, marks == {","})
    plain = digits.str.replace(",", "", regex=False)
    if has_comma.any():
        plain = plain.mask(
            has_comma, digits.str.replace(".", "", regex=False).str.replace(",", ".", regex=False)
        )
    numbers = pc.cast(pa.array(plain.str.replace("−", "-", regex=False)), pa.float64())
    values = pd.Series(numbers.to_numpy(zero_copy_only=False), index=cells.index)
    if np.isinf(values).any():
        line = np.isinf(values).idxmax()
        raise cell_error(
            cells.name, line, cells[line], "is too large a number. Correct it or empty the cell."
        )
    values = values.mask(cells.str.contains("^[^0-9]*[-−–(]|-$"), -values)
    is_percent = cells.str.contains("%", regex=False)
    _check_one_unit(cells, is_percent, values)
    return values.mask(is_percent, values / 100)


def _check_one_unit(cells: pd.Series, is_percent: pd.Series, values: pd.Series) -> None:
    """Beside 5%, a bare 7 may be 7% or 700%; and dollars are not euros."""
    if is_percent.any():
        other = ~is_percent & (values != 0)
    else:
        priced = cells[cells.str.contains(CURRENCY)]
        if priced.empty:
            return
        currency = priced.iloc[:1].str.extract(f"({CURRENCY})").iloc[0, 0]
        other = ~priced.str.contains(currency, regex=False)
    if other.any():
        line = other.idxmax()
        raise cell_error(cells.name, line, cells[line], "is in another unit than other cells. Use one unit.")
