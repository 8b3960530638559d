"""compare_sizes.py REPORT KEY OBJECT: hold a size report's KEY to the symbols."""

import json
import subprocess
import sys

_, path, key, compiled = sys.argv
with open(path) as file:
    report = json.load(file)
listing = subprocess.check_output(["llvm-nm", "-SP", "-td", compiled], text=True)
rows = map(str.split, listing.splitlines())
symbols = {name: (kind, int(size)) for name, kind, _, size in rows}
functions = {name: size for name, (kind, size) in symbols.items() if kind in "tTW"}
reported = {f["name"]: f[key] for f in report["functions"] if f[key]}
assert reported == functions, (reported, functions)
for variable in report["data"]:
    assert variable[key] == symbols[variable["name"]][1], variable
