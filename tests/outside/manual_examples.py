"""Runs the Python examples of docs/library.md in order, and checks what they give against values worked by hand."""

import base64
import json
import re
import zlib
from pathlib import Path
from urllib.parse import parse_qs

manual = (Path(__file__).parents[2] / "docs" / "library.md").read_text(encoding="utf-8")
names = {}
for example in re.findall(r"```python\n(.*?)```", manual, re.DOTALL):
    exec(example, names)

# These are the lecture's own figures.
assert names["min_min"]["makespan"] == 160
assert [slot["task"] for slot in names["min_min"]["slots"]] == ["T2", "T3", "T1"]
assert len(names["min_min"]["steps"]) == 3

# Count's data reaches the second machine at 2 + 1, and filter follows load on the first.
placed = {slot["task"]: (slot["machine"], slot["start"], slot["end"]) for slot in names["heft"]["slots"]}
assert placed == {"load": (0, 0, 2), "count": (1, 3, 6), "filter": (0, 2, 6)}, placed

address, fragment = names["link"].strip().split("#")
fields = parse_qs(fragment)
problem = json.loads(zlib.decompress(base64.urlsafe_b64decode(fields["problem"][0][2:] + "=="), wbits=-15))
assert (address, fields["algorithm"]) == ("https://example.edu/schedlab/", ["heft"])
assert [task["times"] for task in problem["tasks"]] == [[2, 9], [4, 6], [8, 3]]
