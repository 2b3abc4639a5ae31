"""Writes datasets as Python's own tools do, and reads what Winnow made of them."""

import io
import json
import sys

import pandas as pd
import pyarrow.parquet as pq
import zstandard
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

action, *paths = sys.argv[1:]
texts = json.load(sys.stdin)["texts"]
if action == "write":
    frame = pd.DataFrame(
        {
            "title": texts,
            "messages": [[{"content": text}, None, {"content": "Yes."}] for text in texts],
            "grade": pd.Categorical(["b", "c", "b"], categories=["c", "b", "a"], ordered=True),
            "weight": [0.5, -0.0, float("inf")],
            "blob": [b"\xff\x00", b"\xfe", None],
        },
        index=pd.RangeIndex(100, 106, 2, name="n"),
    )
    frame.to_parquet(f"{paths[0]}/a.parquet")
    with zstandard.open(f"{paths[0]}/b.jsonl.zst", "wt") as file:
        file.write(frame[["title", "messages"]].to_json(orient="records", lines=True))
    with open(f"{paths[0]}/../c.warc.gz", "wb") as archive:
        writer = WARCWriter(archive)
        headers = StatusAndHeaders("200 OK", [("Content-Type", "text/html")], "HTTP/1.1")
        page = io.BytesIO(f"<p>{texts[2]}</p>".encode())
        url = "https://a.test/"
        writer.write_record(writer.create_warc_record(url, "response", page, http_headers=headers))
else:
    original, cleaned, restored = (f"{folder}/a.parquet" for folder in paths)
    frame = pd.read_parquet(cleaned)
    with zstandard.open(f"{paths[1]}/b.jsonl.zst", "rt") as file:
        lines = [json.loads(line) for line in file]
    pd.testing.assert_frame_equal(pd.read_parquet(original), pd.read_parquet(restored))
    answer = {
        "rows": json.loads(frame[["title", "messages"]].to_json(orient="records")),
        "lines": lines,
        "index": repr(frame.index),
        "isRestored": pq.read_table(restored).equals(pq.read_table(original), check_metadata=True),
    }
    print(json.dumps(answer))
