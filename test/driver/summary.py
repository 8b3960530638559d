"""Prints the counts of a lit run, from the file that `lit -o` wrote."""

import json
import sys
from collections import Counter

with open(sys.argv[1], encoding="utf-8") as results:
    codes = Counter(test["code"] for test in json.load(results)["tests"])
passed = codes["PASS"]
skipped = codes["UNSUPPORTED"] + codes["SKIPPED"] + codes["EXCLUDED"]
failed = codes.total() - passed - skipped
if skipped:
    print(f"{skipped} skipped")
print(f"{passed} passed, {failed} failed")
