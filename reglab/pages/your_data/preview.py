"""How a file was read, and its first rows, as HTML in which the table's own text stays text."""

from html import escape

import pandas as pd

from reglab.core.tables import ENCODINGS, Reading
from reglab.core.tables.encoding import Request
from reglab.core.tables.roles import is_text
from reglab.pages.your_data.tables import Table
from reglab.ui.charts.words import count

ROWS, COLUMNS = 50, 100
_FORMATS = {"text": "text", "parquet": "Parquet", "arff": "ARFF"}
_SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars", " ": "spaces"}


def preview(table: Table, request: Request, reading: Reading | None) -> str:
    frame = table.frame.iloc[:ROWS, :COLUMNS]
    roles = dict.fromkeys(request.predictors, "predictor") | {request.target: "target"}
    headings = "".join(
        f'<th scope="col">{_cell(name)}'
        f"<small>{roles.get(name, 'not used')}<br>{_kind(table, name)}</small></th>"
        for name in frame
    )
    labels = frame.index + 1 if isinstance(frame.index, pd.RangeIndex) else frame.index
    rows = "".join(
        f'<tr><th scope="row">{_cell(label)}</th>{"".join(f"<td>{_cell(value)}</td>" for value in row)}</tr>'
        for label, row in zip(labels, frame.itertuples(index=False, name=None), strict=True)
    )
    total_rows, total_columns = table.frame.shape
    caption = f"{len(frame)} of {count(total_rows, 'row')}, "
    caption += f"and {frame.shape[1]} of {count(total_columns, 'column')}."
    notes = [_how(reading), *reading.notes, *list(reading.untyped.values())[1:10]] if reading else []
    return (
        f'<ul class="reading">{"".join(f"<li>{escape(note)}</li>" for note in notes)}</ul>'
        f'<div class="preview" tabindex="0" role="group" aria-label="The table">'
        f'<table><tr><td></td>{headings}</tr>{rows}</table></div><p class="note">{caption}</p>'
    )


def _how(reading: Reading) -> str:
    parts = [f"Read as {_FORMATS.get(reading.format, f'an .{reading.format} workbook')}"]
    if reading.encoding:
        parts.append(f"in {ENCODINGS[reading.encoding]}")
    if reading.separator:
        parts.append(f"split at {_SEPARATORS.get(reading.separator, reading.separator)}")
    if reading.header_line is not None:
        parts.append(
            f"with the header in row {reading.header_line}" if reading.header_line else "with no header"
        )
    return ", ".join(parts) + ". You can change how it is read in the sidebar."


def _kind(table: Table, name: str) -> str:
    column, gaps = table.frame[name], int(table.gaps[name])
    kind = "categories" if is_text(column) else "dates" if column.dtype.kind == "M" else "numbers"
    if name in table.untyped:
        kind = "text"
    return f"{kind}, {count(gaps, 'gap')}" if gaps else kind


def _cell(value: object) -> str:
    if pd.isna(value):
        return ""
    text = f"{value:.12g}" if isinstance(value, float) else str(value).removesuffix(" 00:00:00")
    return escape(text if len(text) <= 40 else text[:39] + "…")
