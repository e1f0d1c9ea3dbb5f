"""Delimited text as a grid of cells."""

import csv
import io
import re
from collections import Counter
from typing import Any

import chardet
import clevercsv
import numpy as np
import pyarrow as pa
import pyarrow.csv

from .layout import HEAD_ROWS, Grid, is_value, ragged_error
from .limits import MAX_ROWS, TableError, check_shape

# Offered every encoding, chardet takes a few Western accents for Russian or Chinese. Those fill whole words.
WESTERN = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
OTHER_SCRIPTS, WHOLE_WORD = ["cp1251", "cp932", "cp949", "gb18030"], re.compile(rb"[\x80-\xff]{4}")
SEPARATORS = ",;\t| "
MAX_LINES = 3 * MAX_ROWS  # leaves room for empty lines and for cells of several lines
MAX_ODD_LINES = 5 * HEAD_ROWS
SAMPLE_LINES, SAMPLE_CHARACTERS = 30, 1_500
DECLARED_SEPARATOR = re.compile(rb'(?im)"?sep=([\t !#-~])"?[,;\t ]*$')
MARKUP = re.compile(rb"\s*(<[!?]?[a-zA-Z][^\n,;]*>\s*[<\n]|\[\s*[{\[]|\{\s*\"|\{\\rtf)")
WIDE_GAP = re.compile(r"[ \t]{2,}|\t")


def read_delimited(data: bytes, name: str) -> Grid:
    text = _as_utf8(data, name)
    if b"\r" in text:
        text = text.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if MARKUP.match(text[:1000]):
        raise TableError("This is HTML, XML, JSON or rich text, not a table. Save the table as CSV.")
    if declared := DECLARED_SEPARATOR.match(text[:1000]):
        text = text[declared.end() :]
    lines = text[:500_000].decode(errors="ignore").split("\n")[:HEAD_ROWS]
    head = [line for line in (lines[:-1] if len(text) > 500_000 else lines) or lines if line.strip()]
    head = [line for line in head if not line.startswith("#")] or head
    if not head:
        raise TableError(
            f"The first {HEAD_ROWS:,} lines are empty." if text.strip() else "The file is empty."
        )
    line_count = int(np.count_nonzero(np.frombuffer(text, np.uint8) == ord("\n"))) + (
        not text.endswith(b"\n")
    )
    if line_count > MAX_LINES:
        check_shape(rows=line_count)

    separator, quote, escape = _dialect(head, declared[1].decode() if declared else SEPARATORS)
    if not declared and _is_one_column(head, separator):
        separator = "\x1f"  # occurs in no text
    elif separator == " ":
        text, head, separator = _without_alignment(text, head)
    elif f"{separator} {quote}" in "".join(head):  # a quote only counts right after the separator
        text = re.sub(f"(?<={re.escape(separator)}) +(?={quote})".encode(), b"", text)
    dialect = {"delimiter": separator, "quotechar": quote, "escapechar": escape, "skipinitialspace": True}
    try:
        return _split(text, line_count, _usual_width(head, dialect), dialect)
    except (csv.Error, pa.ArrowInvalid) as error:
        raise TableError("The file has an overlong line, or a quotation mark that never closes.") from error


def _as_utf8(data: bytes, name: str) -> bytes:
    sample = data[:100_000] if data.isascii() else data  # one accent may come at the very end
    offered = WESTERN + OTHER_SCRIPTS * bool(WHOLE_WORD.search(data, 0, 100_000))
    found = chardet.detect(sample, max_bytes=len(sample) + 1, include_encodings=offered)
    encoding, kind = found["encoding"], found["mime_type"] or ""
    if encoding and not data.startswith((b"%PDF", b"\x1f\x8b")):
        text = (
            data if encoding == "utf-8" and data[-1:].isascii() else data.decode(encoding, "replace").encode()
        )
        return text.replace(b"\0", b"").rstrip(b"\x1a")  # padding, and the end-of-file mark of DOS
    if kind.startswith("image/"):
        what = "a picture"
    elif data.startswith(b"%PDF"):
        what = "a PDF document"
    else:
        what = "a damaged workbook" if name.lower().endswith(".xlsx") else "a binary or compressed file"
    raise TableError(f"This is {what}, not a table. Use CSV, TSV, text or .xlsx.")


def _dialect(head: list[str], separators: str) -> tuple[str, str, str | None]:
    """Separator, quote and escape character, from the end of the head, which is past any titles."""
    count = max(3, min(SAMPLE_LINES, SAMPLE_CHARACTERS // len(head[-1])))
    first_number = next((place for place, line in enumerate(head) if re.search("[0-9]", line)), 0)
    lines = head[max(first_number - 1, 0) :][-count:]
    sample = "".join(line[:SAMPLE_CHARACTERS].strip(" ") + "\n" for line in lines)
    # The lengths of numbers and of padding say nothing about the dialect, and cost time.
    sample = re.sub(r"(?<= ) +|(?<=\d{4})\d+", "", sample)
    found = clevercsv.Detector().detect(sample, delimiters=list(separators))
    if found is None:
        raise TableError('The separator is unclear. Name it in a first line such as "sep=;".')
    separator = separators if len(separators) == 1 else found.delimiter or ""
    return separator, "'" if found.quotechar == "'" else '"', "\\" if found.escapechar == "\\" else None


def _is_one_column(head: list[str], separator: str) -> bool:
    """Whether the separator is only a part of cells such as 1,5 or New York."""
    if not separator:
        return True
    if separator not in ", " or len(head) < 2:
        return False
    rows = [line.strip() for line in head[1:][-SAMPLE_LINES:]]
    widths = [len(row.split(separator.strip() or None)) for row in rows]
    lone_name = separator not in head[0].strip()
    if lone_name and all(map(is_value, rows)):
        return True
    if separator == ",":
        return False
    if widths.count(1) > len(rows) / 2 or all(is_value(row) and re.search("[:a-z]", row) for row in rows):
        return True
    numbers = max(sum(map(is_value, row.split())) for row in rows)
    is_aligned = all(WIDE_GAP.search(row) for row in rows)
    return not is_aligned and numbers <= lone_name and {*widths} != {len(head[0].split())}


def _without_alignment(text: bytes, head: list[str]) -> tuple[bytes, list[str], str]:
    """Turn runs of spaces into one separator. Single spaces stay in their cells if rows then agree better."""

    def agreeing(widths: list[int]) -> int:
        return max(Counter(width for width in widths if width > 1).values(), default=0)

    def tabbed(line: str) -> str:
        return WIDE_GAP.sub("\t", line.strip())

    def spaced(line: str) -> str:
        return " ".join(line.split())

    by_wide_gaps = agreeing([tabbed(line).count("\t") + 1 for line in head])
    by_any_gaps = agreeing([len(line.split()) for line in head])
    tidy, separator = (tabbed, "\t") if by_wide_gaps > by_any_gaps else (spaced, " ")
    return "\n".join(map(tidy, text.decode().split("\n"))).encode(), [tidy(line) for line in head], separator


def _usual_width(head: list[str], dialect: dict[str, Any]) -> int:
    widths = [len(row) for row in csv.reader(head, **dialect)]
    counts = Counter(width for width in reversed(widths[-200:]) if width > 1)
    width = max(counts, key=lambda width: (counts[width], width), default=1)
    check_shape(columns=width - 2)  # row names and a closing separator are no columns
    return width


def _split(text: bytes, line_count: int, width: int, dialect: dict[str, Any]) -> Grid:
    """Arrow splits the rows of the usual width and, unlike pandas, tells of every other row."""
    odd: dict[int, list[str]] = {}

    def set_aside(row: pyarrow.csv.InvalidRow) -> str:
        odd[row.number - 1] = next(csv.reader([row.text], **dialect), []) if len(row.text) < 10**5 else ["…"]
        return "skip" if len(odd) <= MAX_ODD_LINES else "error"

    names = [str(position) for position in range(width)]
    try:
        table = pyarrow.csv.read_csv(
            pa.py_buffer(text),
            pyarrow.csv.ReadOptions(column_names=names, use_threads=False, block_size=2**22),
            pyarrow.csv.ParseOptions(
                delimiter=dialect["delimiter"],
                quote_char=dialect["quotechar"],
                escape_char=dialect["escapechar"] or False,
                newlines_in_values=True,
                ignore_empty_lines=False,
                invalid_row_handler=set_aside,
            ),
            pyarrow.csv.ConvertOptions(
                column_types=dict.fromkeys(names, pa.large_string()), check_utf8=False
            ),
        )
    except pa.ArrowInvalid:
        if len(odd) <= MAX_ODD_LINES:
            raise
        record, row = next((record, row) for record, row in odd.items() if record >= HEAD_ROWS)
        raise ragged_error(_first_lines(text, dialect)[record], len(row), width) from None

    one_line_each = len(table) + len(odd) == line_count
    lines = np.arange(1, line_count + 1) if one_line_each else np.array(_first_lines(text, dialect))
    if len(lines) != len(table) + len(odd):
        raise csv.Error("the two parsers disagree on the quotes")
    cells = table.to_pandas(use_threads=False).set_axis(range(width), axis=1)
    cells.index = np.delete(lines, list(odd))
    odd_rows = {int(lines[record]): row for record, row in odd.items()}
    return Grid(cells, odd_rows, dialect["delimiter"])


def _first_lines(text: bytes, dialect: dict[str, Any]) -> list[int]:
    """The line on which each row starts. Strict, since a stray quotation mark would swallow rows."""
    reader = csv.reader(io.StringIO(text.decode()), **{**dialect, "skipinitialspace": False}, strict=True)
    lines = [1]
    try:
        for _ in reader:
            lines.append(reader.line_num + 1)
    except csv.Error as error:
        raise TableError(
            f"Line {lines[-1]} has a quotation mark that is not closed at the end of its cell. "
            "Close it or remove it."
        ) from error
    return lines[:-1]
