"""Holds the manual to the product: pages, options and links.

Usage: coverage.py SOURCE_FOLDER
"""

import json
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


def catalogue():
    """Each check that is registered, with the summary that SARIF gives it."""
    command = [PREFIX, "check", "--format=sarif", "empty.c", "--", "-fsyntax-only"]
    Path("empty.c").touch()
    (run,) = json.loads(subprocess.check_output(command))["runs"]
    rules = {rule["id"]: rule for rule in run["tool"]["driver"]["rules"]}
    names = ask("--list-checks").split()[2:]
    return {name: rules[name]["shortDescription"]["text"] for name in names}


def check_faults(root):
    pages = {page_of(root, name): summary for name, summary in catalogue().items()}
    for page in set(pages) ^ set(root.glob("docs/checks/*.md")):
        yield f"{page}: there is a check or a page, but not both"
    readme = (root / "README.md").read_text().replace("`", "")
    for page in filter(Path.exists, pages):
        if re.findall(r"^## (.*)", page.read_text(), re.M) != HEADINGS:
            yield f"{page}: the headings are not the usual ones"
        if f"(docs/checks/{page.name}) | {pages[page].rstrip('.')} |" not in readme:
            yield f"{page}: the README does not list it as '{pages[page]}'"


def flags_in(text):
    return set(re.findall(r"(?<![\w-])--?[a-z][\w-]*", text))


def flag_faults(root):
    """The command's options are in the manual page and in the docs."""
    source = (root / "docs/embedded-align.1.in").read_text().replace("\\-", "-")
    manual = flags_in(" ".join(re.findall(r"^\.TP\n(.*)", source, re.M)))
    docs = flags_in(" ".join(page.read_text() for page in root.glob("docs/*.md")))
    flags = set()
    for subcommand in ("check", "size", "layout", "diff", "compdb", "explain"):
        text = subprocess.check_output([PREFIX, subcommand, "--help"], text=True)
        flags.update(re.findall(r"^  (--?[a-z][\w-]*)", text, re.M))
    flags -= {"--help", "--help-list", "--version"}
    for flag in flags ^ manual:
        yield f"{flag}: the command or its manual page has it, but not both"
    for flag in flags - docs:
        yield f"{flag} is not described"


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
    kinds = (check_faults, flag_faults, option_faults, link_faults)
    faults = [fault for faults_of in kinds for fault in faults_of(source)]
    sys.exit("\n".join(faults) or None)
