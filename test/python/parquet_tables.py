"""Writes a Parquet table of awkward types, or compares a cleaned copy with it, by pyarrow."""

import json
import sys
from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet as pq

action, *paths = sys.argv[1:]
request = json.load(sys.stdin)
texts = request["texts"]
if action == "write":
    rows = range(len(texts))
    columns = {
        "id": pa.array([2**63 - 1 - i for i in rows], pa.int64()),
        "seen": pa.array([1_700_000_000_123_456 + i for i in rows], pa.timestamp("us", "UTC")),
        "price": pa.array([Decimal("12345678901234567890.01") + i for i in rows]),
        "tags": [None if i == 1 else ["a", None, "b"][:i] for i in rows],
        "counts": pa.array([[("k", i)] for i in rows], pa.map_(pa.string(), pa.uint8())),
        "site": pa.array(["xy"[i % 2] for i in rows]).dictionary_encode(),
        "page": [{"text": text, "isNew": i % 2 == 0} for i, text in enumerate(texts)],
    }
    pq.write_table(pa.table(columns, metadata={"by": "test"}), paths[0], **request["options"])
else:
    original, cleaned = map(pq.read_table, paths)
    expected = [original.to_pylist()[row] for row in request["rows"]]
    for row, text in zip(expected, texts, strict=True):
        row["page"]["text"] = text
    same_schema = cleaned.schema.equals(original.schema, check_metadata=True)
    print(json.dumps({"schema": same_schema, "values": cleaned.to_pylist() == expected}))
