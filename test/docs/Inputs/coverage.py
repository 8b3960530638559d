"""Holds the manual to the product: pages, options and links.

Usage: coverage.py SOURCE_FOLDER
"""

import re
import subprocess
import sys
from pathlib import Path

import yaml

HEADINGS = ["What it finds", "Why it matters", "Example", "Fix", "Options", "Limits"]
PREFIX = "embedded-align"


def ask(flag):
    command = [f"{PREFIX}-clang-tidy", f"--config={{Checks: '-*,{PREFIX}-*'}}", flag]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def page_of(root, owner):
    if owner == PREFIX:
        return root / "docs/options.md"
    return root / f"docs/checks/{owner.removeprefix(PREFIX + '-')}.md"


def check_faults(root):
    pages = {page_of(root, name) for name in ask("--list-checks").split()[2:]}
    for page in pages ^ set(root.glob("docs/checks/*.md")):
        yield f"{page}: there is a check or a page, but not both"
    for page in filter(Path.exists, pages):
        if re.findall(r"^## (.*)", page.read_text(), re.M) != HEADINGS:
            yield f"{page}: the headings are not the usual ones"
        if f"(docs/checks/{page.name})" not in (root / "README.md").read_text():
            yield f"{page}: the README does not list it"


def option_faults(root):
    options = yaml.safe_load(ask("--dump-config"))["CheckOptions"]
    ours = [key.split(".") for key in options if key.startswith(PREFIX)]
    assert ours
    for owner, name in ours:
        if f"{name}`" not in page_of(root, owner).read_text():
            yield f"{owner}.{name} is not described"


def anchors(page):
    titles = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles}


def link_faults(root):
    for page in [root / "README.md", *root.glob("docs/**/*.md")]:
        for link in re.findall(r"\]\((?!\w+://)([^)\s]+)\)", page.read_text()):
            path, _, anchor = link.partition("#")
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                yield f"{page}: the link to {link} is broken"


if __name__ == "__main__":
    source = Path(sys.argv[1])
    faults = [*check_faults(source), *option_faults(source), *link_faults(source)]
    sys.exit("\n".join(faults) or None)
