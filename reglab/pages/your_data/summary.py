"""What the page has made of a table, as HTML in which the table's own text stays text."""

from html import escape

import pandas as pd

from reglab.core.tables.encoding import Request, gaps
from reglab.core.tables.limits import quoted
from reglab.core.tables.roles import is_text
from reglab.pages.your_data.uploads import Table
from reglab.ui.charts.words import count

PREVIEW_ROWS, PREVIEW_COLUMNS, LISTED = 50, 100, 3


def _some(items: list[str]) -> str:
    return ", ".join(items[:LISTED]) + f" and {len(items) - LISTED} more" * (len(items) > LISTED)


def line(table: Table, request: Request, needs_network: bool) -> str:
    incomplete, by_column = gaps(table.frame, request)
    said = (
        f"{table.name}: {count(len(table.frame), 'row')}, "
        f"{request.test_share:.0%} for the test; predicting from {count(len(request.predictors), 'column')}."
    )
    if by_column:
        where = [
            quoted(name) + f" ({missing:,})" * (len(by_column) > 1) for name, missing in by_column.items()
        ]
        said += f" Left out: {count(int(incomplete.sum()), 'row')} with a gap in {_some(where)}."
    used = {request.target, *request.predictors}
    if skipped := [
        f"{quoted(name)} {reason}" for name, reason in table.unsuitable.items() if name not in used
    ]:
        said += f" Not used: {_some(skipped)}."
    if request.as_classes:
        sizes = table.frame[request.target].value_counts(ascending=True)
        said += (
            " Classes, rarest first: "
            f"{_some([f'{quoted(name)} ({size:,})' for name, size in sizes.items()])}."
        )
    if not table.is_private:
        said += " Bring your own in the sidebar."
    if needs_network:
        said += " The target is a class, so a network is shown."
    return f'<p class="summary">{escape(said)}</p>'


def preview(table: Table, request: Request) -> str:
    frame = table.frame.iloc[:, :PREVIEW_COLUMNS]
    roles = dict.fromkeys(request.predictors, "predictor") | {request.target: "target"}
    headings = "".join(
        "<th "
        f'scope="col">{_cell(name)}<small>{roles.get(name, "not used")}<br>{_kind(frame[name])}</small></th>'
        for name in frame
    )
    head = frame.head(PREVIEW_ROWS)
    labels = head.index + 1 if isinstance(head.index, pd.RangeIndex) else head.index
    rows = "".join(
        f'<tr><th scope="row">{_cell(label)}</th>{"".join(f"<td>{_cell(value)}</td>" for value in row)}</tr>'
        for label, row in zip(labels, head.itertuples(index=False, name=None), strict=True)
    )
    caption = (
        f"{len(head)} of {count(len(frame), 'row')}, and {frame.shape[1]} of "
        f"{count(table.frame.shape[1], 'column')}, as they were read."
    )
    return (
        '<div class="preview" tabindex="0" role="group" aria-label="The '
        f'table"><table><tr><td></td>{headings}</tr>{rows}</table></div><p class="summary">{caption}</p>'
    )


def _kind(column: pd.Series) -> str:
    kind = "categories" if is_text(column) else "dates" if column.dtype.kind == "M" else "numbers"
    missing = int(column.isna().sum())
    return kind + f", {count(missing, 'gap')}" * bool(missing)


def _cell(value: object) -> str:
    if pd.isna(value):
        return ""
    text = f"{value:.12g}" if isinstance(value, float) else str(value).removesuffix(" 00:00:00")
    return escape(text if len(text) <= 40 else text[:39] + "…")
