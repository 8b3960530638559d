"""Holds the checks' messages to the assembly that the compilers emit.

Each random access is compiled, and checked, for every core and level. Where a
message says "is", its counts, widths and neighbours must be the assembly's.
Where it says "up to", there must be no more. Where there is no message, the
assembly must have just the accesses that the source shows.
"""

import argparse
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

import assembly
import registers

ARM = ["--target=arm-none-eabi", "-fshort-enums"], ["arm-none-eabi-gcc"]
RISCV = ["--target=riscv32-unknown-elf"], ["riscv64-unknown-elf-gcc"]
CORES = {
    "cortex-m0": (*ARM, ["-mcpu=cortex-m0", "-mthumb"]),
    "cortex-m4": (*ARM, ["-mcpu=cortex-m4", "-mthumb"]),
    "rv32": (*RISCV, ["-march=rv32imc", "-mabi=ilp32"]),
    "cortex-m4f": (*ARM, ["-mcpu=cortex-m4", "-mthumb", "-mfloat-abi=hard"]),
    "rv32fd": (*RISCV, ["-march=rv32imfdc", "-mabi=ilp32d"]),
}
# Flags that a check cannot see, with the options that stand for them.
FLAGS = {
    "-fno-aapcs-bitfield-width": ("clang", "AapcsBitfieldWidth: false"),
    "-faapcs-bitfield-load": ("clang", "AapcsBitfieldLoad: true"),
    "-ffine-grained-bitfield-accesses": ("clang", "FineGrainedBitfieldAccesses: true"),
    "-fstrict-volatile-bitfields": ("gcc", "StrictVolatileBitfields: true"),
    "-fno-strict-volatile-bitfields": ("gcc", "StrictVolatileBitfields: false"),
}
WIDTHS = {"byte": 1, "halfword": 2, "word": 4, "doubleword": 8}
STATED = re.compile(rf"\b(a|\d+) ({'|'.join(WIDTHS)}) (load|store)")
UNSURE = re.compile(rf"may be (split into up to )?{STATED.pattern}")
NEIGHBOURS = re.compile(r"touching (a|\d+) neighbouring")
WARNING = re.compile(r":(\d+):\d+: warning: (.*) \[embedded-align-(?!register-layout)")


def run(*command):
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def number(text):
    return 1 if text == "a" else int(text)


def messages_by_line(module, source, compiler, flags, hidden):
    options = [f"Compiler: {compiler}", *(FLAGS[flag][1] for flag in hidden)]
    entries = "".join(f"embedded-align.{option}, " for option in options)
    config = (
        "{Checks: '-*,embedded-align-*', CheckOptions: "
        f"{{{entries}embedded-align-bitfield-write.StrictMode: true}}}}"
    )
    output = run(
        "clang-tidy", f"-load={module}", f"--config={config}", source, "--", *flags
    )
    return {int(line): message for line, message in WARNING.findall(output)}


def shown_by_source(access):
    """The counts of an access that deserves no message."""
    kinds = {"read": ["load"], "write": ["store"], "update": ["load", "store"]}
    return Counter((kind, access.size) for kind in kinds[access.action])


def deserves_silence(access, emitted):
    if not access.member:
        return emitted.total() == 1
    # Only a device minds that a 64-bit value takes two accesses.
    halves = Counter({(kind, 4): 2 for kind, _ in shown_by_source(access)})
    is_halved = access.is_in_memory and access.size == 8 and emitted == halves
    return is_halved or emitted == shown_by_source(access)


def neighbours_agree(access, message, transfers):
    if not access.member or any(transfer.offset is None for transfer in transfers):
        return True
    touched = {t.offset + byte for t in transfers for byte in range(t.size)}
    stated = sum(map(number, NEIGHBOURS.findall(message)))
    if not access.member.width:
        return stated == len(touched) - access.size
    # The assembly does not say in which register a bit-field starts.
    starts = range(min(touched) - access.size + 1, max(touched) + 1)
    return stated in (len(touched - set(range(at, at + access.size))) for at in starts)


def verdict(access, message, transfers):
    if not access.member:
        # The other kind is for the ordinary memory at the other end of the copy.
        own = "load" if access.action == "read" else "store"
        transfers = [transfer for transfer in transfers if transfer.kind == own]
    emitted = Counter((transfer.kind, transfer.size) for transfer in transfers)
    if not message:
        return "silent" if deserves_silence(access, emitted) else "wrong"
    if "may have any width" in message:
        return "open"
    stated = Counter()
    for count, width, kind in STATED.findall(message):
        stated[kind, WIDTHS[width]] += number(count)
    if UNSURE.search(message):
        is_bound = "up to" in message
        return "wrong" if is_bound and emitted.total() > stated.total() else "may"
    agrees = stated == emitted and neighbours_agree(access, message, transfers)
    return "exact" if agrees else "wrong"


def compare(arguments, source, accesses, core, compiler, level):
    clang, gcc, common = CORES[core]
    common = [*common, level, "-w", "-ffreestanding"]
    hidden = [flag for flag in arguments.flag if FLAGS[flag][0] == compiler]
    # GCC would merge functions that differ only in the member of a union.
    command = [*gcc, "-fno-ipa-icf"] if compiler == "gcc" else ["clang", *clang]
    text = run(*command, *common, *hidden, "-S", "-o", "-", source)
    emitted = assembly.transfers_by_function(text)
    messages = messages_by_line(
        arguments.module, source, compiler, clang + common, hidden
    )
    for line, access in accesses.items():
        transfers = emitted[access.function]
        result = verdict(access, messages.get(line), transfers)
        if result == "wrong":
            print(f"{core} {compiler} {level}, line {line}: {access.text}")
            print(f"  said: {messages.get(line)}\n  emitted: {transfers}")
        yield result


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("module", help="the clang-tidy module")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--accesses", type=int, default=100)
    parser.add_argument("--levels", default="0,2", help="the values of -O")
    parser.add_argument("--cores", default="cortex-m0,cortex-m4,rv32")
    parser.add_argument("--compiler", action="append", choices=["clang", "gcc"])
    parser.add_argument("--flag", action="append", choices=FLAGS, default=[])
    parser.add_argument("--keep", type=Path, help="where to write the source")
    arguments = parser.parse_args()

    text, accesses = registers.generate(
        random.Random(arguments.seed), arguments.accesses
    )
    results = Counter()
    with tempfile.TemporaryDirectory() as folder:
        source = arguments.keep or Path(folder, "registers.c")
        source.write_text(text)
        for core in arguments.cores.split(","):
            for compiler in arguments.compiler or ["clang", "gcc"]:
                for level in arguments.levels.split(","):
                    build = core, compiler, f"-O{level}"
                    results.update(compare(arguments, source, accesses, *build))
    print(
        f"{results.total()} compared: {results['exact']} exact, "
        f"{results['silent']} silent, {results['open']} open copies, "
        f"{results['may']} may "
        f"({results['may'] / results.total():.1%}), {results['wrong']} wrong"
    )
    return 1 if results["wrong"] else 0


if __name__ == "__main__":
    sys.exit(main())
