"""tree.py SOURCE: hold the product's C++ to the conventions of its tree."""

import graphlib
import re
import sys
from collections import defaultdict
from pathlib import Path

KEYWORD = "struct|class|enum|enum class|using"
TYPE = re.compile(rf"^(?:{KEYWORD}) ([A-Z]\w*) (?:[:{{=]|final)", re.M)

root = Path(sys.argv[1])
includes, definers = defaultdict(set), defaultdict(set)
for top in ("checks", "plugin", "utils"):
    for file in [*(root / top).rglob("*.h"), *(root / top).rglob("*.cpp")]:
        text, folder = file.read_text(), file.parent
        for name in re.findall(r'^#include "(.*)"', text, re.M):
            if (root / name).exists() and (root / name).parent != folder:
                includes[folder].add((root / name).parent)
        for name in TYPE.findall(text):
            definers[name].add(file)

assert len(includes) > 30 and len(definers) > 300
graphlib.TopologicalSorter(includes).prepare()
shared = {name: files for name, files in definers.items() if len(files) > 1}
assert not shared, shared
