"""compare_dwarf.py BUILD: hold `layout` to the real compiler's debug information.

Each entry of the database is compiled with its own command. Every struct that
`layout` shows for the file must have the size and the member offsets that the
object's DWARF gives it.
"""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

DIE = re.compile(r"^(0x\w+):( +)DW_TAG_(\w+)\n((?: +DW_AT_.*\n)*)", re.MULTILINE)
ATTRIBUTE = re.compile(r'DW_AT_(\w+)\s+\("?([^" )]*)')
RECORDS = ("structure_type", "union_type", "class_type")


def output(*command, cwd=None):
    return subprocess.check_output(command, cwd=cwd, text=True)


def read_dies(path):
    dies, parents = {}, {}
    for offset, indent, tag, text in DIE.findall(output("llvm-dwarfdump", path)):
        die = {"tag": tag, "children": [], **dict(ATTRIBUTE.findall(text))}
        dies[offset] = parents[len(indent)] = die
        if len(indent) - 2 in parents:
            parents[len(indent) - 2]["children"].append(die)
    return dies


def unqualified(dies, die):
    while die["tag"] in ("volatile_type", "const_type") and "type" in die:
        die = dies[die["type"]]
    return die


def members(dies, record, start=0):
    """Each member's name and offset in bits, through anonymous structs."""
    for member in record["children"]:
        if member["tag"] != "member" or "declaration" in member:
            continue
        offset = start + 8 * int(member.get("data_member_location", "0"), 0)
        offset += int(member.get("data_bit_offset", "0"), 0)
        if "name" not in member:
            yield from members(dies, unqualified(dies, dies[member["type"]]), offset)
        elif "artificial" not in member:
            yield member["name"], offset


def dwarf_layouts(entry, build):
    with tempfile.TemporaryDirectory() as scratch:
        flags = ["-gdwarf-5", "-g2", "-fno-eliminate-unused-debug-types"]
        path = f"{scratch}/out.o"
        output(*entry["arguments"], *flags, "-o", path, cwd=build / entry["directory"])
        dies = read_dies(path)
    layouts = {}
    for die in dies.values():
        record = die
        if die["tag"] == "typedef" and "type" in die:
            record = unqualified(dies, dies[die["type"]])
        if record["tag"] in RECORDS and "byte_size" in record and "name" in die:
            size = int(record["byte_size"], 0)
            layouts[die["name"]] = size, dict(members(dies, record))
    return layouts


def our_layouts(entry, build):
    file = build / entry["directory"] / entry["file"]
    report = output("embedded-align", "layout", "--format=json", "-p", build, file)
    for struct in json.loads(report)["structs"]:
        slots = [s for s in struct["slots"] if s["kind"] != "base" and s.get("name")]
        yield struct["name"], (
            struct["size"],
            {slot["name"]: slot["bit_offset"] for slot in slots},
        )


def main(build):
    compared = set()
    for entry in json.loads((build / "compile_commands.json").read_text()):
        expected = dwarf_layouts(entry, build)
        for name, layout in our_layouts(entry, build):
            if layout != expected.get(name):
                sys.exit(f"{name} is {layout}, and in DWARF {expected.get(name)}")
            compared.add(name)
    print(f"{len(compared)} structs agree")


main(Path(sys.argv[1]))
