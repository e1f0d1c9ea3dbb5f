"""Parquet and ARFF, which declare their columns, so that there is no header to find."""

import csv
import io
import re
from operator import length_hint

import arff
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from pyarrow.csv import WriteOptions, write_csv

from .columns import CSV, Table
from .delimited import split_rows
from .limits import TableError, check_size, listed, quoted

ARFF_START = re.compile(r"(?i)(?:\s|%.*+)*+@relation\s")
# The library knows no dates and cuts 1.5 short in an integer column, so it is asked for text instead.
ARFF_TYPE = re.compile(r"""(?im)^(@attribute (?:"[^"]*"|'[^']*'|\S+))\s+(?:numeric|real|integer|date)\b.*""")


def read_parquet(data: bytes) -> Table:
    try:
        file, text = pq.ParquetFile(pa.BufferReader(data)), io.BytesIO()
        kinds = {field.name: getattr(field.type, "storage_type", field.type) for field in file.schema_arrow}
        names = [name for name, kind in kinds.items() if not kind.num_fields and "binary" not in str(kind)]
        names.sort(key=lambda name: name != "__index_level_0__")  # pandas stores row names last
        packed = sum(file.metadata.row_group(group).total_byte_size for group in range(file.num_row_groups))
        check_size(rows=file.metadata.num_rows, columns=len(names), unpacked_bytes=packed)
        # As a dictionary, a long text that recurs is held once, until its full size is known.
        found = pq.ParquetFile(pa.BufferReader(data), read_dictionary=names).read(names, use_threads=False)
        check_size(unpacked_bytes=sum(_text_bytes(part) for cells in found.columns for part in cells.chunks))
        write_csv(found, text, WriteOptions(include_header=False))
    except (pa.ArrowException, OSError, KeyError) as error:
        raise TableError("The Parquet file is damaged, or of an unusual kind. Save it as CSV.") from error
    rows = split_rows(text.getvalue().decode(), CSV).values()
    table = Table(rows=dict(zip(range(1, len(found) + 1), rows, strict=False)), source={"format": "parquet"})
    table.names = [name.replace("__index_level_0__", "") for name in names]
    table.categories = {name for name in names if pa.types.is_dictionary(kinds[name])}
    if others := [quoted(name) for name in kinds if name not in names]:
        table.notes.append(f"Left out as columns of lists, records or bytes: {listed(others)}.")
    return table


def _text_bytes(cells: pa.Array) -> int:
    is_text = pa.types.is_dictionary(cells.type) and "string" in str(cells.type)
    return (pc.binary_length(cells.dictionary).take(cells.indices).sum().as_py() or 0) if is_text else 0


def read_arff(text: str) -> Table:
    lines = ARFF_TYPE.sub(r"\1 string", re.sub(r"(?m)^[ \t]*(@\w+)[ \t]+", r"\1 ", text)).split("\n")
    places = [number for number, line in enumerate(lines, start=1) if line.strip()[:1] not in ("", "%", "@")]
    unread, file = iter(lines), io.StringIO()
    try:
        content = arff.load(unread, return_type=arff.DENSE_GEN)
        check_size(rows=len(places), columns=len(content["attributes"]))
        for row in content["data"]:
            csv.writer(file, lineterminator="\n").writerow(row)
            check_size(unpacked_bytes=file.tell())  # a sparse row stands for any amount of text
    except TableError:
        raise
    except (arff.ArffException, ValueError) as error:
        line = len(lines) - length_hint(unread)
        raise TableError(f"The ARFF file has a fault on line {line}: {quoted(lines[line - 1])}.") from error
    rows = dict(zip(places, split_rows(file.getvalue(), CSV).values(), strict=False))
    names = [name for name, _ in content["attributes"]]
    categories = {name for name, kind in content["attributes"] if isinstance(kind, list)}
    return Table(rows=rows, source={"format": "arff"}, unit="line", names=names, categories=categories)
