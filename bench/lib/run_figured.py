"""Runs PyPI's `figured`, with its defaults, on JSON Lines requests. Only `trace` itself is timed.

It takes rows, so each JSON object becomes a row and each passage one row of its numbers. Citation marks are removed,
or it would read them as figures.
"""

import json
import re
import sys
import time

from figured import trace

NUMBER = re.compile(r"(?<![\w.])-?\d+(?:,\d{3})*(?:\.\d+)?")
CITATION = re.compile(r"\[[\w.-]+\](?!\()")


def json_rows(value):
    children = list(value.values()) if isinstance(value, dict) else value if isinstance(value, list) else [value]
    row = []
    for child in children:
        if isinstance(child, (dict, list)):
            yield from json_rows(child)
        else:
            row.extend(NUMBER.findall(child) if isinstance(child, str) else [child])
    yield row


def result_set(item):
    if item["kind"] == "table":
        return {"columns": [c["name"] if isinstance(c, dict) else c for c in item["columns"]], "rows": item["rows"]}
    return {"rows": list(json_rows(item.get("text", item.get("value"))))}


for line in sys.stdin:
    request = json.loads(line)
    draft = request["draft"] if "draft" in request else "\n".join(a["claim"] for a in request["assertions"])
    draft = CITATION.sub("", draft)
    results = [result_set(item) for item in request["evidence"]]
    began = time.perf_counter()
    ok = trace(draft, results=results).ok
    print(json.dumps({"outcome": "pass" if ok else "withheld", "ms": 1000 * (time.perf_counter() - began)}))
