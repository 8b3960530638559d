"""random_headers.py SEED COUNT: sharing headers changes no report.

Each of COUNT projects has headers that depend on macros, on each other and on their
order. Every function reads a word at an offset that the preprocessor and the headers'
types decide, so a header that is reused wrongly changes a finding.
"""

import json
import os
import random
import sys
from pathlib import Path

from parses import finish, start

HEADERS, SOURCES = 7, 16
MACROS = ["A", "B", "C"]
BASE = """#pragma once
extern _Alignas(8) char buffer[256];
#define WORD(offset) (*(int *)(buffer + (offset)))
#define JOIN_(a, b) a##b
#define JOIN(a, b) JOIN_(a, b)
#define TEXT_(...) #__VA_ARGS__
#define TEXT(...) TEXT_(__VA_ARGS__)
#define A_1 1
#define A_2 2
#define A_3 3
enum { A = 1, B = 2, C = 3, A_A = 5, A_B = 6, A_C = 7 };
"""


def value(rng):
    name = rng.choice(MACROS)
    return rng.choice(
        [name, name, f"JOIN(A_, {name})", f"sizeof(TEXT({name}))", "sizeof(__FILE__)"]
        + ["__LINE__", str(rng.randrange(8))] * 2
        + ["__COUNTER__"] * (rng.random() < 0.2)
    )


def directive(rng):
    name = rng.choice(MACROS)
    return rng.choice(
        [f"#undef {name}\n#define {name} {rng.randint(1, 3)}"] * 3
        + [f"#undef {name}", "#pragma pack(2)", "#pragma pack()"]
        + [f'#pragma push_macro("{name}")', f'#pragma pop_macro("{name}")']
    )


def condition(rng):
    name = rng.choice(MACROS)
    return rng.choice(
        [f"#ifdef {name}", f"#if {name} > 1", f"#if JOIN(A_, {name}) == 2"]
        + ['#if __has_include("optional.h")']
    )


def include(rng, number):
    return f'#include "{rng.choice(["", "", "../inc/"])}h{number}.h"'


def declaration(rng, name):
    """Some text that gives `name()` a meaning, as a function or a macro."""
    offset = value(rng)
    read = f"static inline int {name}(void)"
    return rng.choice(
        [
            f"#define {name}() WORD({offset})",
            f"{read} {{ return WORD({offset}); }}",
            f"enum {{ k{name} = {offset} }};\n{read} {{ return WORD(k{name}); }}",
            f"struct s{name};\nstruct s{name} {{ char c[{offset} + 1]; int i; }};\n"
            f"{read} {{ return WORD(sizeof(struct s{name}) + 1); }}",
            f'struct t{name} {{\n#include "members.def"\n}};\n'
            f"{read} {{ return WORD(sizeof(struct t{name})); }}",
            f"#ifdef __cplusplus\nnamespace n{name} {{\n"
            "template <int N> struct Port {\n  int idle() { return WORD(1); }\n"
            "  int get() { return WORD(N); }\n};\n"
            f"template <int N> int operator!(Port<N> p) {{ return p.get(); }}\n}}\n"
            f"inline int {name}() {{ return !n{name}::Port<{offset}>(); }}\n"
            f"#else\n#define {name}() 0\n#endif",
        ]
    )


def header(rng, number):
    lines = ['#include "base.h"']
    for index in range(3):
        lines += [directive(rng) for _ in range(rng.random() < 0.4)]
        if rng.random() < 0.4:
            lines.append(include(rng, rng.randrange(HEADERS)))
        name = f"f{number}_{index}"
        if rng.random() < 0.4:
            lines += [condition(rng), declaration(rng, name), "#else"]
            lines += [declaration(rng, name), "#endif"]
        else:
            lines.append(declaration(rng, name))
    if rng.random() < 0.3:
        return ["#pragma once", *lines]
    return [f"#ifndef H{number}", f"#define H{number}", *lines, "#endif"]


def source(rng, number):
    used = rng.sample(range(HEADERS), 3)
    lines = ['#include "base.h"']
    for each in used:
        lines += [directive(rng) for _ in range(rng.random() < 0.3)]
        lines.append(include(rng, each))
    for index, each in enumerate(used):
        total = f"f{each}_{rng.randrange(3)}() + WORD({value(rng)})"
        lines.append(f"int u{number}_{index}(void) {{ return {total}; }}")
    return lines


def write_project(rng):
    for folder in ("inc", "extra", "src"):
        os.mkdir(folder)
    Path("inc/base.h").write_text(BASE)
    Path("inc/members.def").write_text("char first[A], second[B];\n")
    Path("extra/optional.h").touch()
    for number in range(HEADERS):
        Path(f"inc/h{number}.h").write_text("\n".join(header(rng, number)) + "\n")
    suffix, entries = rng.choice(["c", "c", "cpp"]), []
    for number in range(SOURCES):
        name = f"src/u{number}.{suffix}"
        Path(name).write_text("\n".join(source(rng, number)) + "\n")
        words = ["clang", "--target=thumbv6m-none-eabi", "-Iinc", f"-DUNIT={number}"]
        words += ["-Iextra"] * (rng.random() < 0.3) + ["-c", name]
        entries.append({"directory": os.getcwd(), "file": name, "arguments": words})
    Path("compile_commands.json").write_text(json.dumps(entries))


def main():
    seed, count = map(int, sys.argv[1:])
    served = findings = 0
    for number in range(seed, seed + count):
        os.mkdir(str(number))
        os.chdir(str(number))
        write_project(random.Random(number))
        plain, shared = (
            finish(start("--no-cache", "--format=json", flag))
            for flag in ("--no-preambles", "-j1")
        )
        if plain.outcome != shared.outcome or plain.outcome[0] == 2:
            sys.exit(f"project {number} differs, or fails:\n{plain.outcome[2]}")
        served += shared.on_saved_headers
        findings += len(json.loads(plain.outcome[1])["findings"])
        os.chdir("..")
    # The projects must put sharing to the test.
    assert served > count * SOURCES * 0.8 and findings > count * SOURCES


main()
