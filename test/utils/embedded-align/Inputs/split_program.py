"""split_program.py SEED PROGRAMS: check generated programs whole and in pieces.

A program is a set of chains. Each hands one buffer through calls, results, fields,
globals and callbacks to one access. It is checked as one file, and with its
functions dealt out over several. Both must find the same chains at fault, and agree
with the addresses that the program really has when it runs.
"""

import json
import random
import re
import subprocess
import sys
from pathlib import Path

CHAINS, FILES = 24, 4
BYTES = "const unsigned char *"
FLAGS = ["clang", "--target=thumbv6m-none-eabi", "-mcpu=cortex-m0", "-ffreestanding"]
HARNESS = """#include <stdio.h>
void start(void);
void seen(int chain, unsigned long at) { printf("%d %lu\\n", chain, at % 4); }
int main(void) { start(); }
"""
rng = random.Random()


class Chain:
    """Built from the access backwards. `entry` names what takes the pointer."""

    def __init__(self, number):
        self.number, self.declarations, self.definitions = number, [], []
        self.count = 0
        word = "const unsigned *w = (const unsigned *)p;"
        self.entry = self.function(
            "void", f"{word} SEEN({number}, w); (void)*(volatile const unsigned *)w;"
        )
        hops = [self.wrapper, self.helper, self.field, self.variable, self.callback]
        for _ in range(rng.randrange(4)):
            rng.choice(hops)()
        self.is_aligned = rng.random() < 0.8
        name = self.name("buffer")
        alignment = "_Alignas(4) " if self.is_aligned else ""
        storage = f"static {alignment}unsigned char {name}[64];"
        call = f"{self.entry}({name} + {self.offset()});"
        self.start = self.function("void", call, "void", before=storage)

    def name(self, kind):
        self.count += 1
        return f"c{self.number}_{kind}{self.count}"

    @staticmethod
    def offset():
        return rng.choice([0, 0, 0, 4, 4, 8, 1, 2, 2])

    def function(self, result, body, parameters=BYTES + "p", before=""):
        name = self.name("f")
        self.declarations.append(f"{result} {name}({parameters});")
        self.definitions.append(f"{before} {result} {name}({parameters}) {{ {body} }}")
        return name

    def wrapper(self):
        self.entry = self.function("void", f"{self.entry}(p + {self.offset()});")

    def helper(self):
        helper = self.function(BYTES, f"return p + {self.offset()};")
        self.entry = self.function("void", f"{self.entry}({helper}(p));")

    def field(self):
        tag = f"struct {self.name('handle')}"
        self.declarations.append(f"{tag} {{ int state; {BYTES}at; }};")
        read = self.function("void", f"{self.entry}(h->at);", f"{tag} *h")
        write = self.function("void", "h->at = p;", f"{tag} *h, {BYTES}p")
        body = f"static {tag} h; {write}(&h, p); {read}(&h);"
        self.entry = self.function("void", body)

    def variable(self):
        name = self.name("kept")
        self.declarations.append(f"extern {BYTES}{name};")
        self.definitions.append(f"{BYTES}{name};")
        read = self.function("void", f"{self.entry}({name});", "void")
        self.entry = self.function("void", f"{name} = p; {read}();")

    def callback(self):
        tag, table = f"struct {self.name('ops')}", self.name("table")
        self.declarations.append(f"{tag} {{ void (*run)({BYTES}); }};")
        self.declarations.append(f"extern {tag} {table};")
        self.definitions.append(f"{tag} {table} = {{{self.entry}}};")
        self.entry = self.function("void", f"{table}.run(p);")


def write(folder, header, parts):
    folder.mkdir()
    (folder / "all.h").write_text(header)
    for index, lines in enumerate(parts):
        (folder / f"{index}.c").write_text('#include "all.h"\n' + "\n".join(lines))
    entries = [
        {"directory": ".", "file": f"{i}.c", "arguments": [*FLAGS, "-c", f"{i}.c"]}
        for i in range(len(parts))
    ]
    (folder / "compile_commands.json").write_text(json.dumps(entries))


def check(folder):
    """The chains that have a finding, and those that have only an assumption."""
    command = ["embedded-align", "check", "-p", ".", "--format=json", "--no-cache"]
    command.append("--option=MinimumCertainty=assumed")
    done = subprocess.run(command, cwd=folder, stdout=subprocess.PIPE)
    report = json.loads(done.stdout)
    assert not report["failed_files"], report["failed_files"]
    shown, assumed = set(), set()
    for finding in report["findings"]:
        line = (folder / finding["file"]).read_text().split("\n")[finding["line"] - 1]
        chain = int(re.search(r"c(\d+)_", line)[1])
        (assumed if finding["certainty"] == "assumed" else shown).add(chain)
    return shown, assumed - shown


def misaligned(folder):
    (folder / "main.c").write_text(HARNESS)
    build = ["gcc", "-w", "-DRUN", "0.c", "main.c", "-o", "run"]
    subprocess.run(build, cwd=folder, check=True)
    lines = subprocess.check_output(["./run"], cwd=folder, text=True).splitlines()
    assert len(lines) == CHAINS
    return {int(line.split()[0]) for line in lines if line.split()[1] != "0"}


def try_program(number):
    chains = [Chain(index) for index in range(CHAINS)]
    header = "#ifdef RUN\nvoid seen(int, unsigned long);\n"
    header += "#define SEEN(n, w) seen(n, (unsigned long)w)\n"
    header += "#else\n#define SEEN(n, w)\n#endif\n"
    header += "\n".join(line for chain in chains for line in chain.declarations)
    lines = [line for chain in chains for line in chain.definitions]
    lines.append("void start(void) {" + "".join(f"{c.start}();" for c in chains) + "}")
    parts = [[] for _ in range(FILES)]
    for line in lines:
        rng.choice(parts).append(line)
    whole, split = Path(f"whole{number}"), Path(f"split{number}")
    write(whole, header, [lines])
    write(split, header, parts)

    # The linker may put a byte array anywhere, whatever it did in this run.
    faulty = misaligned(whole) | {c.number for c in chains if not c.is_aligned}
    assert 0 < len(faulty) < CHAINS
    for folder in whole, split:
        shown, assumed = check(folder)
        if shown != faulty or assumed:
            sys.exit(
                f"{folder.resolve()}: missed {sorted(faulty - shown)}, "
                f"wrong {sorted(shown - faulty)}, not proven {sorted(assumed)}"
            )


if __name__ == "__main__":
    rng.seed(int(sys.argv[1]))
    for program in range(int(sys.argv[2])):
        try_program(program)
