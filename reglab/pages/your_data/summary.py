"""One paragraph on what the page has made of a table. The table's own text stays text."""

from html import escape

from reglab.core.tables import ENCODINGS, Reading
from reglab.core.tables.encoding import Request
from reglab.core.tables.limits import listed, quoted
from reglab.core.tables.roles import is_named_as_target
from reglab.pages.your_data.tables import Table
from reglab.ui.charts.words import count, some


def summary(table: Table, request: Request, reading: Reading | None, is_guess: bool) -> str:
    guess = " (a guess: check Target)" if is_guess and not is_named_as_target(request.target) else ""
    sentences = [
        f"{table.name}: {count(len(table.frame), 'row')}, {_test_rows(request)}.",
        f"Predicting {quoted(request.target)}{guess} from {count(len(request.predictors), 'column')}.",
        *_gaps(table, request),
    ]
    used = {request.target, *request.predictors}
    if skipped := [
        f"{quoted(name)} {reason}" for name, reason in table.unsuitable.items() if name not in used
    ]:
        sentences.append(f"Not used: {listed(skipped, most=3)}.")
    if table.copied_rows:
        sentences.append(
            f"Repeated rows: {table.copied_rows:,}. A row and its copies stay on one side of every split."
        )
    if reading:
        sentences += _on_reading(reading)
    if not table.is_private:
        sentences.append("Or upload your own.")
    return f'<p class="summary">{escape(" ".join(sentences))}</p>'


def _on_reading(reading: Reading) -> list[str]:
    """What the viewer should check in Preview."""
    sentences = list(reading.notes[:1])
    if len(reading.notes) > 1:
        sentences.append(f"Preview has {count(len(reading.notes) - 1, 'more note')}.")
    if reading.encoding and not reading.encoding.startswith(("ascii", "utf")):
        sentences.append(f"The text is read as {ENCODINGS[reading.encoding]}; Preview can change that.")
    return sentences


def _test_rows(request: Request) -> str:
    share = f"{request.test_share:.0%}"
    if request.group:
        return f"{share} of the groups in {quoted(request.group)} for the test"
    return f"the latest {share} for the test" if request.in_time else f"{share} for the test"


def _gaps(table: Table, request: Request) -> list[str]:
    sentences = []
    if needed := [name for name in request.needed if table.gaps[name]]:
        lost = int(table.frame[needed].isna().any(axis=1).sum())
        sentences.append(f"Left out: {count(lost, 'row')} with a gap in {some(needed)}.")
    gaps = table.gaps[list(request.predictors)]
    if gaps.any() and not request.complete_rows:
        sentences.append(f"Gaps are filled in {count(int((gaps > 0).sum()), 'predictor')}.")
    return sentences


def giveaway(target: str, columns: list[str]) -> str:
    """What has to be said before anything else of such a fit."""
    if not columns:
        return ""
    which = "it" if len(columns) == 1 else "them"
    return (
        f"In this table, {quoted(target)} is an exact function of {some(columns, most=8)}. "
        f"If it was worked out from {which}, leave {which} out. "
    )
