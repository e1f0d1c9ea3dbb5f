"""Delimited text as rows."""

import csv
import re
from itertools import pairwise
from typing import Any

import chardet
import clevercsv

from .columns import Table
from .limits import MAX_BYTES, MAX_ROWS, TableError, check_size
from .values import is_value

HEAD_ROWS, HEAD_CHARACTERS, SAMPLE_ROWS, SAMPLE_CHARACTERS = 1_000, 300_000, 30, 1_500
# Offered the East Asian code pages too, chardet takes a few Western accents for Chinese.
DETECTED = [
    "ascii",
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "utf-32",
    *(f"cp{page}" for page in range(1250, 1255)),
]
DECLARED_SEPARATOR = re.compile(r'(?im)"?sep=([\t !#-~])"?[,;\t ]*$')
MARKUP = re.compile(r"\s*(<[!?]?[a-zA-Z][^\n,;]*>\s*[<\n]|\[\s*[{\[]|\{\s*\"|\{\\rtf)")
QUOTED_CELL = re.compile(r'(?<![^\s,;|])"(?:[^"\\]++|""|\\.)*+"(?![^\s,;|])')


def decode(data: bytes, name: str, encoding: str | None) -> tuple[str, str]:
    """The text with plain line ends, and the encoding that it came in."""
    if encoding is None:
        found = chardet.detect(data, include_encodings=DETECTED, max_bytes=MAX_BYTES, compat_names=False)
        if (encoding := found["encoding"]) is None:
            raise TableError(f"{name} is a picture, a PDF or another binary file, not a table.")
    try:
        text = data.decode(encoding).removeprefix("\ufeff").replace("\0", "").rstrip("\x1a")  # DOS ends so
    except (UnicodeError, LookupError) as error:
        raise TableError(f"The file is not in the encoding {encoding}. Choose another.") from error
    return re.sub("\r(?:\r?\n)?", "\n", text) if "\r" in text else text, encoding.removesuffix("-sig")


def read_delimited(text: str) -> Table:
    if MARKUP.match(text[:1000]):
        raise TableError("This is HTML, XML, JSON or rich text, not a table. Save the table as CSV.")
    if declared := DECLARED_SEPARATOR.match(text[:1000]):
        text = text[declared.end() :]
    sample = _sample(text)  # A header such as "a,b" rules out the spaces in the cells below it.
    allowed = declared[1] if declared else ",;\t|" if re.search('[,;]"?[a-zA-Z]', sample[0]) else ",;\t| "
    if (found := clevercsv.Detector().detect("\n".join(sample), delimiters=[*allowed])) is None:
        raise TableError('The separator is unclear. Name it in a first line such as "sep=;".')
    separator, rows = allowed if declared else found.delimiter or "", sample[1:] or sample
    starts = [row.partition("\t")[0].strip() for row in rows]
    aligned = all(sum(map(is_value, start.split())) > 1 and not is_value(start) for start in starts)
    if not declared and all(map(is_value, rows)) and not all(separator in row for row in sample):
        separator = ""  # one column, as of decimal commas
    elif separator == " " or (separator == "\t" and aligned):  # a tab may come before a name
        separator, text = " ", "\n".join(" ".join(line.split()) for line in text.split("\n", 4 * MAX_ROWS))
    if separator and f'{separator} "' in text[:100_000]:  # a quote only counts right after the separator
        text = re.sub(f'(?<={re.escape(separator)}) +(?=")', "", text)
    dialect = {"delimiter": separator or "\x1f", "quotechar": "'" if found.quotechar == "'" else '"'}
    source = {"format": "text", "separator": separator or None}
    return Table(rows=split_rows(text, dialect), source=source, unit="line", dialect=dialect)


def _sample(text: str) -> list[str]:
    """Rows past any titles, without what only costs time: quoted text, digits and padding."""
    head = text[:HEAD_CHARACTERS].rsplit("\n", 1)[0] if len(text) > HEAD_CHARACTERS else text
    lines = QUOTED_CELL.sub(lambda cell: re.sub(r'[^"\\]+', "q", cell[0]), head).split("\n")
    lines = [line for line in lines if line.strip(",;\t ") and line[0] != "#"][:HEAD_ROWS] or lines
    start = next((max(place - 1, 0) for place, line in enumerate(lines) if re.search("[0-9]", line)), 0)
    count = max(3, min(SAMPLE_ROWS, SAMPLE_CHARACTERS // (len(lines[-1]) + 1)))
    rows = lines[start : start + 2] + lines[start + 2 :][-count:]  # from the likely header on
    return [re.sub(r"(?<= ) +|(?<=\d{4})\d+", "", row[:SAMPLE_CHARACTERS].strip(" ")) for row in rows]


def split_rows(text: str, dialect: dict[str, Any]) -> dict[int, str]:
    """Each row's text, by the line on which it starts."""
    lines, quote = text.split("\n", 4 * MAX_ROWS), dialect["quotechar"]
    check_size(rows=len(lines) // 3)  # only the hopeless, as a cell may have several lines
    if quote not in text or not any(line.count(quote) % 2 or '\\"' in line for line in lines):
        return dict(enumerate(lines, start=1))
    reader, ends = csv.reader(lines, **dialect, strict=True), [0]  # or a stray quote would swallow rows
    try:
        ends.extend(reader.line_num for _ in reader)
    except csv.Error as error:
        raise TableError(f"Line {ends[-1] + 1} has a quotation mark that does not close its cell.") from error
    return {start + 1: "\n".join(lines[start:end]) for start, end in pairwise(ends)}
