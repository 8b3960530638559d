"""random_edits.py SEED ROUNDS: make a project here, and edit it at random.

After each edit, two runs at once share the cache. Both must print what a run
without it does.
"""

import json
import os
import random
import sys
from pathlib import Path

from parses import compare, finish, start

SOURCES = [f"{folder}/{name}.c" for folder in ("app", "lib") for name in "abcdef"]
SEARCHED = ["inc1", "inc2", "inc3"]
# The last folder always has each of these. `vendor.h` is shared among files,
# which alone reads `deep.h`.
HEADERS = ["one.h", "two.h", "sub/three.h", "deep.h"]
SVD = """<device><name>D</name><peripherals><peripheral><name>P</name>
<baseAddress>0x40000000</baseAddress><registers><register><name>R{}</name>
<addressOffset>0</addressOffset><size>32</size><access>write-only</access>
</register></registers></peripheral></peripherals></device>"""
VENDOR = """#pragma once
#include "deep.h"
_Alignas(4) static char buffer[64];
#if __has_include(<optional.h>)
enum { VENDOR = DEEP + 1 };
#else
enum { VENDOR = DEEP };
#endif
""" + "".join(f"int vendor{n}(int, int, int, int);\n" for n in range(1200))

rng = random.Random(int(sys.argv[1]))
flags = {source: [] for source in SOURCES}
arguments = []


def write(name, text):
    """All files have one time stamp, and most edits keep the size."""
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.is_symlink():
        path.unlink()
    path.write_text(text)
    os.utime(path, (1e9, 1e9))


def macro_of(header):
    return Path(header).stem.upper()


def write_header(path):
    write(path, f"#define {macro_of(path)} {rng.randrange(8)}\n")


def write_source(source):
    used = rng.sample(HEADERS[:-1], rng.randrange(3))
    lines = ['#include "vendor.h"', *(f'#include "{header}"' for header in used)]
    for term in ["VENDOR", "FLAG", str(rng.randrange(8)), *map(macro_of, used)]:
        lines.append(f"int at{term}(void) {{ return *(int *)(buffer + {term}); }}")
    # Each file reads a word or a byte for the others, and supplies one of them.
    own, other = SOURCES.index(source), rng.randrange(len(SOURCES))
    read = rng.choice(["*(int *)p", "*p", f"get{other}(p + FLAG)"])
    lines.append(f"int get{other}(char *); int get{own}(char *p) {{ return {read}; }}")
    lines.append(f"int use{own}(void) {{ return get{other}(buffer + VENDOR); }}")
    lines.append("void set(void) { *(volatile unsigned *)0x40000000 |= 1; }")
    if rng.random() < 0.15:
        lines.append(rng.choice(["int f(void) { no; }", "#include <optional.h>"]))
    write(source, "\n".join(lines) + "\n")


def write_database():
    common = ["clang", "--target=thumbv6m-none-eabi", "-DFLAG=0"]
    common += [f"-I{folder}" for folder in SEARCHED]
    entries = [
        {"directory": ".", "file": source, "arguments": [*common, *own, source]}
        for source, own in flags.items()
    ]
    write("compile_commands.json", json.dumps(entries))


def shadows():
    folders = ["app", "lib", *SEARCHED[:-1]]
    return sorted(path for folder in folders for path in Path(folder).rglob("*.h"))


def edit_source():
    write_source(rng.choice(SOURCES))


def edit_header():
    write_header(rng.choice([*shadows(), *(f"inc3/{name}" for name in HEADERS)]))


def add_shadow():
    write_header(f"{rng.choice(['app', 'inc1', 'inc2'])}/{rng.choice(HEADERS)}")


def remove_shadow():
    for path in rng.sample(shadows(), min(2, len(shadows()))):
        path.unlink()


def link_shadow():
    name = rng.choice(HEADERS[:2])
    target = Path(f"store{rng.randrange(2)}", name)
    write_header(target)
    link = Path("inc1", name)
    link.parent.mkdir(exist_ok=True)
    link.unlink(missing_ok=True)
    link.symlink_to(target.resolve())


def change_case():
    path = rng.choice(sorted(Path("inc3").glob("??[eo].h")))
    other = path.with_name(path.name[0].swapcase() + path.name[1:])
    path.rename(other)


def toggle_optional():
    path = Path("inc3/optional.h")
    path.unlink() if path.exists() else write(path, "")


def change_flags():
    choices = [[], ["-UFLAG", f"-DFLAG={rng.randrange(4)}"], ["-iquote", "inc2"]]
    flags[rng.choice(SOURCES)] = rng.choice(choices)
    write_database()


def change_configuration():
    path = Path(rng.choice([".", "lib"]), ".clang-tidy")
    svd = Path("device.svd").resolve()
    texts = [
        "Checks: -embedded-align-register-side-effect",
        f"CheckOptions: {{embedded-align.SvdFile: '{svd}'}}",
        "CheckOptions: {embedded-align.Compiler: gcc}",
    ]
    path.unlink() if path.exists() else write(path, rng.choice(texts))


def change_arguments():
    choices = ["--svd=device.svd", "--cpu=cortex-m4", "--checks=-*-side-effect"]
    arguments[:] = rng.sample(choices, rng.randrange(2))


def edit_svd():
    write("device.svd", SVD.format(rng.randrange(10)))
    arguments[:] = ["--svd=device.svd"]


def damage_cache():
    files = sorted(Path("cache").glob("llvmcache-*"))
    # Not `rng`: the files' names vary from build to build.
    damage = random.Random(rng.random())
    for path in damage.sample(files, len(files) // 2):
        old = path.read_bytes()
        at = damage.randrange(len(old) + 1)
        changed = old[:at] + damage.randbytes(1) + old[at + 1:]
        another = damage.choice(files).read_bytes()
        path.write_bytes(damage.choice([old[:at], changed, another, old + old]))


EDITS = [
    edit_source,
    edit_header,
    add_shadow,
    remove_shadow,
    link_shadow,
    change_case,
    toggle_optional,
    change_flags,
    change_configuration,
    change_arguments,
    edit_svd,
    damage_cache,
]


def main():
    for header in HEADERS:
        write_header(f"inc3/{header}")
    for source in SOURCES:
        write_source(source)
    write("inc3/vendor.h", VENDOR)
    write("device.svd", SVD.format(0))
    write_database()

    runs = []
    uncached_parses = 0
    edits = EDITS * int(sys.argv[2])
    for edit in rng.sample(edits, len(edits)):
        print(edit.__name__, flush=True)
        edit()
        words = ["--format=json", "-j1", "--cache-dir=cache", *arguments]
        pair = [finish(process) for process in [start(*words), start(*words)]]
        uncached_parses += len(pair) * compare(pair, *words).parsed
        runs += pair
    assert any(run.on_saved_headers for run in runs)
    assert sum(run.parsed for run in runs) < uncached_parses * 0.75
    assert len({run.outcome for run in runs}) > len(edits) / 3


main()
