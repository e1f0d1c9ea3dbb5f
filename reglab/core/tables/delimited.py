"""Delimited text as a grid of cells."""

import csv
import io
import re
from collections import Counter
from dataclasses import replace
from typing import Any

import chardet
import clevercsv
import numpy as np
import pyarrow as pa
import pyarrow.csv

from .grid import Grid, Row, is_value
from .limits import MAX_BYTES, TableError, check_size, ragged_error
from .options import ENCODINGS

SEPARATORS = ",;\t| "
HEAD_LINES, MAX_ODD_LINES = 1_000, 5_000
SAMPLE_LINES, SAMPLE_CHARACTERS = 30, 1_500
DECLARED_SEPARATOR = re.compile(rb'(?im)"?sep=([\t !#-~])"?[,;\t ]*$')
MARKUP = re.compile(rb"\s*(<[!?]?[a-zA-Z][^\n,;]*>\s*[<\n]|\[\s*[{\[]|\{\s*\"|\{\\rtf)")
QUOTED_CELL = re.compile(r'(?<![^\s,;|])"(?:[^"\\]++|""|\\.)*+"(?![^\s,;|])')
WIDE_GAP = re.compile(r"[ \t]{2,}|\t")


def decode(data: bytes, name: str, encoding: str | None) -> tuple[bytes, str]:
    """The text in UTF-8 with plain line ends, as Arrow reads it, and the encoding that it came in."""
    if data.startswith(b"\x1f\x8b"):
        raise TableError("This is a compressed file. Unpack it first.")
    if encoding is None:
        offered = [*ENCODINGS, "utf-8-sig"]
        found = chardet.detect(data, include_encodings=offered, max_bytes=MAX_BYTES, compat_names=False)
        if (encoding := found["encoding"]) is None:
            kind = found["mime_type"] or ""
            what = "a picture" if "image/" in kind else "a PDF document" if "pdf" in kind else "a binary file"
            raise TableError(f"{name} is {what}, not a table. Use CSV, text, a workbook, Parquet or ARFF.")
    try:
        is_ready = encoding == "utf-8" and data.isascii()
        text = data if is_ready else data.decode(encoding).removeprefix("\ufeff").encode()
    except (UnicodeError, LookupError) as error:
        raise TableError(f"The file is not in the encoding {encoding}. Choose another.") from error
    if b"\r" in text:
        text = text.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    # Padding, and the end-of-file mark of DOS, go.
    return text.replace(b"\0", b"").rstrip(b"\x1a"), encoding.removesuffix("-sig")


def read_delimited(text: bytes) -> Grid:
    if MARKUP.match(text[:1000]):
        raise TableError("This is HTML, XML, JSON or rich text, not a table. Save the table as CSV.")
    if declared := DECLARED_SEPARATOR.match(text[:1000]):
        text = text[declared.end() :]
    head = _head(text)
    separator, quote, escape = _dialect(head, declared[1].decode() if declared else SEPARATORS)
    delimiter = separator
    if not declared and _is_one_column(head, separator):
        separator, delimiter = "", "\x1f"  # occurs in no text
    elif separator == " " or (separator == "\t" and _has_spaces_too(head)):
        separator = " "
        text, delimiter = _without_alignment(text, head)
        head = _head(text)
    elif f"{separator} {quote}" in "".join(head):  # a quote only counts right after the separator
        text = re.sub(f"(?<={re.escape(separator)}) +(?={quote})".encode(), b"", text)
    dialect: dict[str, Any] = {"delimiter": delimiter, "quotechar": quote, "escapechar": escape}
    try:
        widths = (len(next(csv.reader([line], **dialect, skipinitialspace=True))) for line in head[-200:])
        counts = Counter(width for width in widths if width > 1)
        width = max(counts, key=lambda width: (counts[width], width), default=1)
        return replace(_split(text, width, dialect), separator=separator or None)
    except (csv.Error, pa.ArrowInvalid) as error:
        raise TableError("The file has an overlong line, or a quotation mark that never closes.") from error


def _head(text: bytes) -> list[str]:
    """The first rows but for comments, with the quoted cells blanked so that each row is one line."""
    start = text[:300_000].decode(errors="ignore")
    start = QUOTED_CELL.sub(lambda cell: re.sub(r'[^"\\]+', "q", cell[0]), start) if '"' in start else start
    lines = start.split("\n", HEAD_LINES)
    if len(lines) > HEAD_LINES or len(text) > 300_000:
        lines = lines[:-1] or lines  # the last is cut short
    head = [line for line in lines if line.strip()]
    if not head:
        raise TableError(
            f"The first {HEAD_LINES:,} lines are empty." if text.strip() else "The file is empty."
        )
    return [line for line in head if not line.startswith("#")] or head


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
    if separator not in (",", " ") or len(head) < 2:
        return not separator
    rows = [line.strip() for line in head[1:][-SAMPLE_LINES:]]
    lone_name = separator not in head[0].strip()
    if separator == "," or (lone_name and all(map(is_value, rows))):
        return lone_name and all(map(is_value, rows))
    widths = [len(row.split()) for row in rows]
    if widths.count(1) > len(rows) / 2 or all(is_value(row) and re.search("[:a-z]", row) for row in rows):
        return True
    numbers = max(sum(map(is_value, row.split())) for row in rows)
    is_aligned = all(WIDE_GAP.search(row) for row in rows)
    return not is_aligned and numbers <= lone_name and {*widths} != {len(head[0].split())}


def _has_spaces_too(head: list[str]) -> bool:
    """Whether what comes before the first tab is several numbers, in every row."""
    starts = [line.split("\t")[0].strip() for line in head[1:][-SAMPLE_LINES:]]
    return bool(starts) and all(
        sum(map(is_value, start.split())) > 1 and not is_value(start) for start in starts
    )


def _without_alignment(text: bytes, head: list[str]) -> tuple[bytes, str]:
    """Turn runs of spaces into one separator. Single spaces stay in their cells if rows then agree better."""
    by_wide_gaps = Counter(
        len(WIDE_GAP.split(line.strip())) for line in head if WIDE_GAP.search(line.strip())
    )
    by_any_gaps = Counter(len(line.split()) for line in head if len(line.split()) > 1)
    lines = text.decode().split("\n")
    if max(by_wide_gaps.values(), default=0) > max(by_any_gaps.values(), default=0):
        return "\n".join(WIDE_GAP.sub("\t", line.strip()) for line in lines).encode(), "\t"
    return "\n".join(" ".join(line.split()) for line in lines).encode(), " "


def _split(text: bytes, width: int, dialect: dict[str, Any]) -> Grid:
    """Arrow splits the rows of the usual width and, unlike pandas, tells of every other row."""
    line_count = int(np.count_nonzero(np.frombuffer(text, np.uint8)[:-1] == ord("\n"))) + 1
    # Titles, padding, row names and cells of several lines may still go, so this only stops the hopeless.
    check_size(rows=line_count // 3, columns=width - 2)
    odd_rows: dict[int, Row] = {}

    def set_aside(row: pyarrow.csv.InvalidRow) -> str:
        if len(row.text) > csv.field_size_limit():
            return "error"
        odd_rows[row.number - 1] = next(csv.reader([row.text], **dialect), [""])
        return "skip" if len(odd_rows) <= MAX_ODD_LINES else "error"

    names = [str(place) for place in range(width)]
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
            pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
        )
    except pa.ArrowInvalid:
        if len(odd_rows) <= MAX_ODD_LINES:
            raise
        position = next(position for position in odd_rows if position >= HEAD_LINES)
        raise ragged_error(_first_lines(text, dialect)[position], len(odd_rows[position]), width) from None

    row_count = len(table) + len(odd_rows)
    lines = np.arange(1, row_count + 1) if row_count == line_count else np.array(_first_lines(text, dialect))
    if len(lines) != row_count:
        raise csv.Error("the two parsers disagree on the quotes")
    if odd_rows:
        padded = zip(*((row + [""] * width)[:width] for row in odd_rows.values()), strict=True)
        positions = np.concatenate([np.delete(np.arange(row_count), list(odd_rows)), list(odd_rows)])
        table = pa.concat_tables([table, pa.table(list(padded), names=names)]).take(np.argsort(positions))
    return Grid(columns=table.columns, lines=lines, odd_rows=odd_rows)


def _first_lines(text: bytes, dialect: dict[str, Any]) -> list[int]:
    """The line on which each row starts. Strict, since a stray quotation mark would swallow rows."""
    reader = csv.reader(io.StringIO(text.decode()), **dialect, strict=True)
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
