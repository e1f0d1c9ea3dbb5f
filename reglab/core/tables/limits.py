"""How much is read, and the one error that every refusal raises."""

MAX_BYTES = 50_000_000
MAX_ROWS = 200_000
MAX_COLUMNS = 500
MAX_PREDICTORS = 200  # After categories are encoded.
# A workbook's cell costs about a hundred times as much to parse as a cell of text.
MAX_WORKBOOK_BYTES = 20_000_000  # unpacked
MAX_WORKBOOK_CELLS = 300_000


class TableError(ValueError):
    """A file that cannot be read safely. The message is plain text, for the person who brought it."""


def check_shape(rows: int = 0, columns: int = 0) -> None:
    if rows > MAX_ROWS:
        raise TableError(f"The table has more than {MAX_ROWS:,} rows. Use a sample of them.")
    if columns > MAX_COLUMNS:
        raise TableError(f"The table has more than {MAX_COLUMNS} columns. Keep only those you need.")


def quoted(text: object) -> str:
    text = str(text)
    return f'"{text[:40]}…"' if len(text) > 40 else f'"{text}"'


def cell_error(column: object, line: object, value: object, problem: str) -> TableError:
    return TableError(f"Column {quoted(column)}, line {line}: {quoted(value)} {problem}")
