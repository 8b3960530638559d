"""projects.py FIRST_SEED COUNT: put generated projects through the command.

Every second one is damaged. No run may crash, and each must give what a run without
shared headers and without the cache gives. A project that fails stays in its folder.
"""

import json
import os
import re
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import programs

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE.parents[1] / "utils/embedded-align/Inputs"))
import split_program  # noqa: E402

SOURCES, HEADERS = 4, 4
PIECES = [
    re.split(r"\n(?:---\n)", text.split("\n", 1)[1]) + [text.split("\n")[0]]
    for text in (HERE / "pieces.txt").read_text().split("=== ")[1:]
]
FIXED = {
    "inc/pool.h": "#pragma once\n#ifndef MODE\n#define MODE 0\n#endif\n"
    "extern unsigned char pool[64] __attribute__((aligned(8)));\n#define SEEN(n, w)\n",
    "inc/pack.h": "#if UNIT != 2\n#pragma pack(push, 1)\n#endif\n",
    "inc/unpack.h": "#if UNIT != 2\n#pragma pack(pop)\n#endif\n",
    "inc/list.def": "X(head, 1 + MODE)\n#ifdef FAST\nX(body, 2)\n#endif\nX(tail, 4)\n",
    "boards/a/board.h": "#undef BOARD\n#define BOARD 1\n",
    "boards/b/board.h": "#if __has_include_next(<board.h>)\n#include_next <board.h>\n"
    "#else\n#undef BOARD\n#define BOARD 3\n#endif\n",
}
GUARDS = [
    "#pragma once\n{text}",
    "#ifndef {name}\n#define {name}\n{text}#endif\n",
    "// A licence.\n#if !defined({name})\n#define {name} 1\n{text}#endif /* {name} */",
]
OPENINGS = [
    "#define MODE 1",
    "#define FAST",
    "#if UNIT % 2\n#define MODE 2\n#else\n#define STEP 1\n#endif",
    "#define LIMIT (UNIT + 1)",
    "typedef int early;",
    "#pragma pack(2)",
    "#include <stdint.h>",
]
OWN_FLAGS = [
    ["-Iboards/a"],
    ["-isystem", "boards/b"],
    ["-Iboards/b", "-Iboards/a"],
    ["-DFAST="],
    ["-O2"],
]
COMPILERS = [
    "clang --target=thumbv6m-none-eabi -ffreestanding",
    "clang --target=thumbv7em-none-eabihf -mcpu=cortex-m4 -ffreestanding",
    "clang --target=riscv32 -ffreestanding",
    "arm-none-eabi-gcc -mcpu=cortex-m0 -ffreestanding",
    "armcc --cpu=Cortex-M0 --c99 --gnu",
]
OPTIONS = [
    ("Aligned", "packet_t.front:4; send.data:4"),
    ("SvdFile", "seed.svd"),
    ("WriteOneToClear", "STATUS"),
    ("Regions", "0x40004000+4K:device:32"),
]
PLAIN = ["--no-preambles", "--no-cache"]
CACHED = ["--cache-dir=cache"]
CRASH = re.compile(r"Sanitizer|runtime error|Assertion|crash|Stack dump|UNREACHABLE")

rng = split_program.rng
done = Counter()


def make_headers(language):
    """The text of each header, and the bodies of functions that use it."""
    pieces = [piece for piece in PIECES if piece[2] in ("any", language)]
    files, uses = {}, []
    for index in range(HEADERS):
        lines, own = ['#include "pool.h"'], []
        for number, piece in enumerate(rng.sample(pieces, 4), start=10 * index):
            text, use = (
                re.sub(r"\$", lambda _: str(rng.randrange(5)), part).replace(
                    "@", f"_{number}"
                )
                for part in piece[:2]
            )
            lines.append(text)
            own.append(use)
            if rng.random() < 0.15:
                lines.append(f'#include "h{rng.randrange(HEADERS)}.h"')
        guard, text = rng.choice(GUARDS), "\n".join(lines) + "\n"
        files[f"inc/h{index}.h"] = guard.format(name=f"H{index}", text=text)
        uses.append(own)
    return files, uses


def make_source(unit, uses, definitions):
    lines = rng.sample(OPENINGS, rng.randrange(3))
    included = rng.sample(range(HEADERS), rng.randint(2, HEADERS))
    names = [f"h{index}.h" for index in included + included[:1]] + ["chains.h"]
    for name in rng.sample(names, len(names)):
        lines.append(f'#include "{name}"')
        if rng.random() < 0.1:
            lines.append("#undef FAST")
    bodies = [use for index in included for use in uses[index] if rng.random() < 0.5]
    for number, body in enumerate(bodies):
        lines.append(f"int use{unit}_{number}(unsigned char *p) {{\n{body}}}")
    return "\n".join(lines + definitions) + "\n"


def make_project():
    """Its files by name. Buffers go from file to file along split_program's chains."""
    compiler = rng.choice(COMPILERS).split()
    language = "c" if compiler[0] == "armcc" else rng.choice(["c", "c", "c++"])
    files, uses = make_headers(language)
    chains = [split_program.Chain(index) for index in range(3)]
    declarations = [line for chain in chains for line in chain.declarations]
    files["inc/chains.h"] = "\n".join(['#include "pool.h"', *declarations, ""])
    parts = [[] for _ in range(SOURCES)]
    for line in (line for chain in chains for line in chain.definitions):
        line = line.replace("_Alignas(4)", "__attribute__((aligned(4)))")
        rng.choice(parts).append(line)
    parts[0].append("int main(void) {" + "".join(f"{c.start}();" for c in chains) + "}")
    parts[1].append("unsigned char pool[64];")
    entries = []
    for unit, definitions in enumerate(parts):
        name = f"src/{unit}.{language.replace('+', 'p')}"
        files[name] = make_source(unit, uses, definitions)
        own = rng.choice(OWN_FLAGS) if rng.random() < 0.5 else []
        command = [*compiler, "-Iinc", f"-DUNIT={unit}", *own, "-c", name]
        entries.append({"directory": ".", "file": name, "arguments": command})
    Path("compile_commands.json").write_text(json.dumps(entries))
    return {**FIXED, **files}


def without_line(text, rng):
    lines = text.split("\n")
    del lines[rng.randrange(len(lines))]
    return "\n".join(lines)


def with_junk(text, rng):
    at = rng.randrange(len(text))
    junk = ["\0", "/*", '"', "\\\n", "\n#if 0\n", "\n#endif\n", "}", "{", "é"]
    return text[:at] + rng.choice(junk) + text[at:]


def damage(files):
    for name in rng.sample(sorted(set(files) - set(FIXED)), rng.randint(1, 2)):
        harms = [programs.truncated, programs.mistyped, without_line, with_junk, None]
        if harm := rng.choice(harms):
            files[name] = harm(files[name], rng)
        else:
            del files[name]


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(text.encode())


def read(files):
    return {name: Path(name).read_bytes().decode() for name in files}


def run(*words):
    command = ["embedded-align", *words, "-p", "."]
    result = subprocess.run(command, capture_output=True, errors="replace", timeout=120)
    done["runs"] += 1
    if result.returncode not in (0, 1, 2) or CRASH.search(result.stderr):
        raise ValueError(f"{' '.join(command)} crashed:\n{result.stderr}")
    return result.returncode, result.stdout, result.stderr


def expect(expected, *words):
    if (found := run(*words)) != expected:
        Path("expected.txt").write_text("\n".join(map(str, expected)))
        Path("found.txt").write_text("\n".join(map(str, found)))
        raise ValueError(f"'{' '.join(words)}' gives found.txt, not expected.txt")


def try_edit(files, check):
    name = rng.choice([name for name in sorted(files) if re.search(r"\d\.", name)])
    old, new = rng.choice([("MODE", "UNIT"), ("pool +", "pool + 1 +"), ("\n", "\n\n")])
    write({name: files[name].replace(old, new)})
    expect(run(*check, *PLAIN), *check, *CACHED)


def try_fix(files, check):
    expected = run(*check, "--fix", *PLAIN)
    fixed = read(files)
    write(files)
    expect(expected, *check, "--fix", *CACHED)
    if read(files) != fixed:
        raise ValueError("--fix makes other edits with shared headers")
    done["projects that --fix changed"] += fixed != files


def try_project(seed):
    rng.seed(seed)
    files = make_project()
    is_damaged = seed % 2
    if is_damaged:
        damage(files)
    if rng.random() < 0.1:
        files = {name: "\ufeff" + t.replace("\n", "\r\n") for name, t in files.items()}
    write(files)
    shutil.copy(HERE / "svd/seed.svd", ".")
    options = {f"embedded-align.{key}": value for key, value in rng.sample(OPTIONS, 2)}
    Path(".clang-tidy").write_text(json.dumps({"CheckOptions": options}))
    level = f"--option=MinimumCertainty={rng.choice(['assumed', 'possible'])}"
    check = ["check", "--format=json", level, rng.choice(["-j1", "-j1", "-j2"])]
    expected = run(*check, *PLAIN)
    report = json.loads(expected[1])
    if report["failed_files"] and not is_damaged:
        raise ValueError(f"it is whole, and is not analysed:\n{expected[2]}")
    done["findings"] += len(report["findings"])
    done["projects with a file that is not analysed"] += bool(report["failed_files"])
    expect(expected, *check, *CACHED)

    step = seed // 2 % 6
    if step == 0:
        expect(expected, *check, *CACHED)
    elif step == 1:
        expect(expected, *check, *CACHED, "--no-preambles")
    elif step == 2:
        try_edit(files, check)
    elif step == 3:
        try_fix(files, check)
    elif step == 4:
        if "</html>" not in run("check", "--format=html", level, *CACHED)[1]:
            raise ValueError("the HTML report is not whole")
    elif report["findings"]:
        finding = rng.choice(report["findings"])
        place = rng.choice([finding, *finding["notes"]])
        done["lines explained"] += "access:" in run(
            "explain", f"{place['file']}:{place['line']}", *CACHED
        )[1]


def main():
    first, count = map(int, sys.argv[1:])
    for seed in range(first, first + count):
        folder = Path(str(seed)).resolve()
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        os.chdir(folder)
        try:
            try_project(seed)
            shutil.rmtree(folder)
        except (ValueError, subprocess.TimeoutExpired) as fault:
            print(f"{folder}: {fault}", flush=True)
            done["failed"] += 1
        os.chdir(folder.parent)
    print(f"{count} projects:", ", ".join(f"{n} {what}" for what, n in done.items()))
    sys.exit(bool(done["failed"]))


main()
