"""Parquet and ARFF, which declare their columns, so that there is no header to find."""

import re
from itertools import islice
from operator import length_hint

import arff
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from .grid import Grid
from .limits import TableError, check_size, quoted

ARFF_START = re.compile(rb"(?i)(?:\s|%.*+)*+@relation\s")
# The library knows no dates and cuts 1.5 short in an integer column, so it is asked for text instead.
ARFF_TYPE = re.compile(
    r"""(?i)^\s*(@attribute)\s+("[^"]*"|'[^']*'|\S+)\s+(?:numeric|real|integer|date)\b.*"""
)


def read_parquet(data: bytes) -> Grid:
    try:
        file = pq.ParquetFile(pa.BufferReader(data))
        schema, metadata = file.schema_arrow, file.metadata
        names = [field.name for field in schema if _holds_single_values(field.type)]
        check_size(rows=metadata.num_rows, columns=len(names))
        groups = map(metadata.row_group, range(metadata.num_row_groups))
        check_size(unpacked_bytes=sum(group.total_byte_size for group in groups))
        # As a dictionary, a long text that recurs is held once, until its full size is known.
        table = pq.ParquetFile(pa.BufferReader(data), read_dictionary=names).read(names, use_threads=False)
        check_size(unpacked_bytes=sum(map(_unpacked_bytes, table.columns)))
        columns = [_plain_type(cells) for cells in table.columns]
    except (pa.ArrowException, OSError, KeyError) as error:
        raise TableError(
            "The Parquet file is damaged, or of a kind that is not read. Save it as CSV."
        ) from error
    others = [quoted(field.name) for field in schema if not _holds_single_values(field.type)]
    names = table.column_names
    if names and names[-1] == "__index_level_0__":  # pandas stores row names last
        names, columns = ["", *names[:-1]], [columns[-1], *columns[:-1]]
    return Grid(
        columns=columns,
        lines=np.arange(1, len(table) + 1),
        names=names,
        categories={field.name for field in schema if pa.types.is_dictionary(field.type)},
        notes=[f"Left out as columns of lists, records or bytes: {', '.join(others)}."] if others else [],
        unit="row",
    )


def _holds_single_values(kind: pa.DataType) -> bool:
    kind = getattr(kind, "storage_type", kind)
    return not pa.types.is_nested(kind) and "binary" not in str(kind)


def _unpacked_bytes(cells: pa.ChunkedArray) -> int:
    if not pa.types.is_dictionary(cells.type) or "string" not in str(cells.type):
        return cells.nbytes
    lengths = (pc.binary_length(chunk.dictionary).take(chunk.indices) for chunk in cells.chunks)
    return sum(pc.sum(length).as_py() or 0 for length in lengths)


def _plain_type(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    if pa.types.is_floating(cells.type):
        return cells.cast(pa.float64())
    if pa.types.is_decimal(cells.type):
        return cells.cast(pa.string()).cast(pa.float64())  # a direct cast is off in the last bit
    if pa.types.is_signed_integer(cells.type):
        return cells.cast(pa.int64())
    if pa.types.is_timestamp(cells.type):
        return cells.cast(pa.timestamp("us"), safe=False)
    if pa.types.is_boolean(cells.type):
        return pc.if_else(cells, "True", "False")
    return cells.cast(pa.string())


def read_arff(text: str) -> Grid:
    lines = [ARFF_TYPE.sub(r"\1 \2 string", line) for line in text.split("\n")]
    lines = [re.sub(r"^\s*(@\w+)\s+", r"\1 ", line) for line in lines]
    rows = [number for number, line in enumerate(lines, start=1) if line.strip()[:1] not in ("", "%", "@")]
    unread = iter(lines)
    try:
        content = arff.load(unread, return_type=arff.DENSE_GEN)
        names = [name for name, _ in content["attributes"]]
        check_size(rows=len(rows), columns=len(names))
        schema = pa.schema([(name, pa.string()) for name in names])
        batches = []
        while batch := list(islice(content["data"], 500_000 // len(names))):
            batches.append(pa.record_batch(list(zip(*batch, strict=True)), schema=schema))
    except TableError:
        raise
    except (arff.ArffException, ValueError) as error:
        line = len(lines) - length_hint(unread)
        raise TableError(f"The ARFF file has a fault on line {line}: {quoted(lines[line - 1])}.") from error
    return Grid(
        columns=pa.Table.from_batches(batches, schema).columns,
        lines=np.array(rows),
        names=names,
        categories={name for name, kind in content["attributes"] if isinstance(kind, list)},
    )
