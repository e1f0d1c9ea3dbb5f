"""A viewer's own file, and how it is read. It lives in their locker, and nowhere else."""

import threading
from dataclasses import dataclass, field

from reglab.core.limits import Refusal
from reglab.core.tables import COLUMN_TYPES, ENCODINGS, Reading, ReadOptions, TableError, read
from reglab.core.tables.options import DATE_ORDERS, DECIMAL_MARKS
from reglab.core.tables.suspicions import gap_codes, without_codes
from reglab.pages.your_data.tables import Table
from reglab.ui.charts.words import count, some
from reglab.ui.controls.kinds import Choice, Number
from reglab.ui.controls.panel import Panel
from reglab.ui.lesson import Offer
from reglab.ui.links import ZOOMS, Query
from reglab.ui.steps.places import LEAVING
from reglab.ui.work.lockers import Locker

OWN = "Your own"
AS_FOUND = "as found"
UNDECIDED, GAP, NUMBER = "Not decided", "A gap", "A number"
_TYPE = "type of "  # With a column's name, the key of its control.
_CODECS = {label: codec for codec, label in ENCODINGS.items()}
READING = threading.Lock()  # One file at a time, since reading takes several times a file's size.


@dataclass(eq=False)
class Upload:
    name: str
    data: bytes = field(repr=False)
    options: ReadOptions
    reading: Reading
    codes: dict[float, list[str]]  # The numbers that look like codes for a gap, with their columns.
    choices: Query  # Those that gave `options`.
    tables: dict[tuple[float, ...], Table] = field(default_factory=dict)  # By the codes that are gaps.


def _keep(locker: Locker, data: bytes, name: str, choices: Query) -> None:
    locker.check_room(len(data))
    options = _options(choices)
    with READING:
        reading = read(data, name, options)
    codes = gap_codes(reading.frame)
    copies = 2 if codes else 1  # The second has gaps in the place of the codes.
    size = len(data) + copies * int(reading.frame.memory_usage(deep=True).sum())
    locker.keep(Upload(name, data, options, reading, codes, choices=dict(choices)), size)


def receive(locker: Locker, data: bytes, name: str) -> Query:
    """A file that cannot be read leaves the table, and the choices made for it, as they were."""
    try:
        _keep(locker, data, name, {})
    except (TableError, Refusal) as error:
        locker.problem = f"{name} was not read, so the page is as it was. {error}"
        return {}
    locker.choices.clear()
    # The last table's λ means nothing for this one.
    return {"table": [OWN], **LEAVING, **{name: [] for name in ["lam", "epoch", "split", "degree", *ZOOMS]}}


def remove(locker: Locker) -> Query:
    locker.empty()
    return {name: [] for name in ["table", "lam", "epoch", "split"]} | LEAVING


def _options(choices: Query) -> ReadOptions:
    chosen = {key: values[-1] for key, values in choices.items()}
    return ReadOptions(
        sheet=chosen.get("sheet"),
        header_line=int(chosen["header"]) if "header" in chosen else None,
        encoding=_CODECS.get(chosen.get("encoding", "")),
        types={
            key.removeprefix(_TYPE): kind
            for key, kind in chosen.items()
            if key.startswith(_TYPE) and kind != AS_FOUND
        },
    )


def _read_again_if_asked(locker: Locker) -> None:
    upload, choices = locker.upload, locker.choices
    wanted = _options(choices)
    if wanted == upload.options:
        return
    if wanted.sheet != upload.options.sheet:  # Another table, to which no choice applies.
        choices = {"sheet": choices["sheet"]}
    try:
        _keep(locker, upload.data, upload.name, choices)
    except (TableError, Refusal) as error:
        locker.problem = f"{upload.name} cannot be read that way, so the page is as it was. {error}"
        choices = {
            key: value for key, value in locker.choices.items() if _options({key: value}) == ReadOptions()
        }
        choices |= {key: value for key, value in upload.choices.items() if key not in choices}
    locker.choices = choices


def own_table(panel: Panel, previewing: bool) -> Table:
    """The upload, read as the viewer has chosen."""
    locker = panel.locker
    _read_again_if_asked(locker)
    upload = locker.upload
    _reading_controls(panel, upload.reading, previewing)
    with panel.folded():
        gaps = tuple(code for code in upload.codes if panel.read(_code_control(code)) == GAP)
    if gaps not in upload.tables:
        locker.forget_results()
        reading = upload.reading
        sheet = f", sheet “{reading.sheet}”" if reading.sheet else ""
        frame = without_codes(reading.frame, {code: upload.codes[code] for code in gaps})
        table = Table(
            name=upload.name + sheet,
            frame=frame,
            untyped=tuple(reading.untyped),
            scenes=locker.scenes,
            runs=locker.runs,
        )
        upload.tables = {gaps: table}
    return upload.tables[gaps]


def _reading_controls(panel: Panel, reading: Reading, previewing: bool) -> None:
    def choose(key: str, label: str, default: str, options: list[str], help: str) -> str:
        return panel.read(Choice(key, label, default=default, options=options, help=help, private=True))

    if reading.sheet and len(reading.sheets) > 1:
        choose("sheet", "Sheet", reading.sheet, list(reading.sheets), "The sheet of the workbook to read.")
    with panel.shown_if(previewing):
        if reading.header_line is not None:
            help = "The line of the file that names the columns. With 0, none does."
            panel.read(
                Number(
                    "header",
                    "Header row",
                    default=reading.header_line,
                    low=0,
                    high=10**6,
                    step=1,
                    help=help,
                    private=True,
                )
            )
        if reading.encoding:
            choose(
                "encoding",
                "Encoding",
                ENCODINGS[reading.encoding],
                list(_CODECS),
                "Change it if accents look wrong.",
            )
        columns = list(reading.frame)
        column = choose(
            "column", "Column", [*reading.untyped, *columns][0], columns, "The one whose type to change."
        )
        choose(
            _TYPE + column,
            "Read it as",
            AS_FOUND,
            [AS_FOUND, *COLUMN_TYPES],
            "Cells that do not fit become gaps.",
        )


def spelled_code(code: float) -> str:
    return f"{code:.12g}".replace("-", "−")


def _code_control(code: float) -> Choice:
    help = "It stands far from the other values, as a code for a missing value does."
    return Choice(
        f"code {code}",
        f"{spelled_code(code)} is",
        default=UNDECIDED,
        options=[UNDECIDED, GAP, NUMBER],
        help=help,
        private=True,
    )


def open_question(locker: Locker) -> Offer | None:
    """What has to be settled before anything is fitted."""
    for code, columns in locker.upload.codes.items():
        control = _code_control(code)
        if control.parse(locker.choices.get(control.key, [])) == UNDECIDED:
            cells = int((locker.upload.reading.frame[columns] == code).to_numpy().sum())
            text = (
                f"Does {spelled_code(code)} stand for a gap? It is in {count(cells, 'cell')} of "
                f"{some(columns)}, far from the other values. "
                "Fitted as a number, such a code gives a wrong result."
            )
            answers = {"Yes, read it as a gap": GAP, "No, it is a number": NUMBER}
            return Offer(text, {label: {control.key: [answer]} for label, answer in answers.items()})
    return None


def odd_columns(reading: Reading) -> list[Offer]:
    """For each column that an odd cell has left as text, the ways to read it all the same."""
    offers = []
    for name, problem in reading.untyped.items():
        cause = problem.rpartition('" ')[2]  # What follows the name and the cell, which could say anything.
        kinds = {"Read with gaps": "dates" if "date" in cause else "numbers"}
        if cause.startswith("could"):
            kinds = {
                kind.partition(", ")[2].capitalize(): kind
                for kind in (DATE_ORDERS if "month" in cause else DECIMAL_MARKS)
            }
        kinds["Read as categories"] = "categories"
        offers.append(Offer(problem, {label: {_TYPE + name: [kind]} for label, kind in kinds.items()}))
    return offers
