"""How much is read, and how the reader says no."""

MAX_BYTES = 50_000_000
MAX_ROWS = 200_000
MAX_COLUMNS = 5_000
MAX_CELLS = 10_000_000
MAX_PREDICTORS, MAX_ENCODED_CELLS = 5_000, 40_000_000  # After categories are encoded.
MAX_UNPACKED_BYTES = 200_000_000
MAX_WORKBOOK_CELLS = 2_500_000  # Each takes far more time and memory than a cell of text.


class TableError(ValueError):
    """A file that cannot be read safely. The message is plain text, for the person who brought it."""


class TableWarning(UserWarning):
    """A part of a file that was left out, or a column that was left as text."""


def check_size(rows: int = 0, columns: int = 0, unpacked_bytes: int = 0) -> None:
    if rows > MAX_ROWS:
        raise TableError(f"The table has more than {MAX_ROWS:,} rows. Use a sample of them.")
    if columns > MAX_COLUMNS:
        raise TableError(f"The table has more than {MAX_COLUMNS:,} columns. Keep only those you need.")
    if rows * columns > MAX_CELLS:
        raise TableError(f"The table has more than {MAX_CELLS:,} cells. Use fewer rows or columns.")
    if unpacked_bytes > MAX_UNPACKED_BYTES:
        raise TableError(f"The file unpacks to more than {MAX_UNPACKED_BYTES // 10**6} MB. Use a part of it.")


def ragged_error(line: int | str, count: int, width: int) -> TableError:
    return TableError(
        f"Line {line} has {count} {'cell' if count == 1 else 'cells'} where other lines have {width}. "
        "Give every line a cell for each column, and put quotes around cells that contain the separator."
    )


def listed(items: list[str], most: int = 8) -> str:
    shown = items if len(items) <= most else [*items[:most], f"{len(items) - most:,} more"]
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def quoted(text: object) -> str:
    text = str(text)
    return f'"{text[:40]}…"' if len(text) > 40 else f'"{text}"'
