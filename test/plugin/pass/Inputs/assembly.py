"""Reads from a compiler's assembly which memory each function touches.

This is the oracle of the differential test: it knows each instruction set's
mnemonics and nothing of the pass. Stack and literal pool accesses are left out.
"""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple


class Transfer(NamedTuple):
    is_store: bool
    width: int
    base: str


Decoder = Callable[[str, str], Iterator[Transfer]]


def list_width(operands: str) -> int:
    registers = re.findall(r"\b([a-z])\w+", re.split("[{}]", operands)[1])
    return sum({"d": 8, "q": 16}.get(bank, 4) for bank in registers)


def arm(mnemonic: str, operands: str) -> Iterator[Transfer]:
    found = re.match(r"v?(ld|st)(r|m|1)(s?[bhwd]|)", mnemonic)
    if not found:
        return
    is_store = found[1] == "st"
    if found[2] == "m":
        yield Transfer(is_store, list_width(operands), re.split("[!,]", operands)[0])
    base = re.search(r"\[([a-z]\w+)", operands)
    if not base:
        return
    if found[2] == "1":
        is_lane = "[" in operands[: operands.index("}")]
        width = int(mnemonic.split(".")[1]) // 8 if is_lane else list_width(operands)
    elif mnemonic[0] == "v":
        width = {"s": 4, "d": 8, "q": 16}[operands[0]]
        if operands[0] == "q":
            # MVE can widen and narrow: vldrb.u32 reads four bytes.
            lanes = 128 // int(mnemonic.split(".")[1].lstrip("us"))
            width = lanes * {"b": 1, "h": 2, "w": 4}[found[3]]
        elif mnemonic.endswith(".16"):
            width = 2
    else:
        width = {"b": 1, "h": 2, "": 4, "d": 8}[found[3][-1:]]
    yield Transfer(is_store, width, base[1])


def aarch64(mnemonic: str, operands: str) -> Iterator[Transfer]:
    found = re.fullmatch(r"(ld|st)(u?r|p|1r?)s?([bhw]?)", mnemonic)
    base = re.search(r"\[([a-z]\w+)", operands)
    if not found or not base or ":lo12:" in operands:
        return
    banks = {"b": 1, "h": 2, "s": 4, "w": 4, "d": 8, "x": 8, "q": 16}
    if found[2][0] == "1":
        count, bank = re.findall(r"\.(\d*)([bhsd])", operands)[0]
        width = banks[bank] * (int(count) if count and found[2] == "1" else 1)
    else:
        width = banks[found[3] or operands[0]] * (2 if found[2] == "p" else 1)
    yield Transfer(found[1] == "st", width, base[1])


def by_table(loads: str, stores: str, base_pattern: str) -> Decoder:
    """Decodes a load-store machine, given `mnemonic=width` words."""
    table = {
        name: (is_store, int(width))
        for is_store, words in ((False, loads), (True, stores))
        for name, width in (word.split("=") for word in words.split())
    }

    def decode(mnemonic: str, operands: str) -> Iterator[Transfer]:
        base = re.search(base_pattern, operands)
        if mnemonic not in table or not base or re.search("%(lo|got|call)", operands):
            return
        yield Transfer(*table[mnemonic], base[1])

    return decode


def msp430(mnemonic: str, operands: str) -> Iterator[Transfer]:
    width = 1 if mnemonic.endswith(".b") else 2
    # Both operands may be in memory.
    for index, operand in enumerate(operands.split(",")):
        if base := re.search(r"[@(](r\d+)", operand):
            yield Transfer(index == 1 or mnemonic.startswith("clr"), width, base[1])


def x86(mnemonic: str, operands: str) -> Iterator[Transfer]:
    found = re.search(r"(\w+) ptr \[(\w+)", operands)
    if not found:
        return
    width = {"byte": 1, "word": 2, "dword": 4, "qword": 8, "xmmword": 16}[found[1]]
    yield Transfer(found.start() == 0, width, found[2])


class InstructionSet(NamedTuple):
    decode: Decoder
    # Registers that point into the stack or at the code throughout a function.
    private: str
    # Where an instruction names its result.
    result: int = 0


ARM = InstructionSet(arm, "sp pc")
AARCH64 = InstructionSet(aarch64, "sp x29")
RISCV = InstructionSet(
    by_table(
        "lb=1 lbu=1 lh=2 lhu=2 lw=4 lwu=4 ld=8 flh=2 flw=4 fld=8",
        "sb=1 sh=2 sw=4 sd=8 fsh=2 fsw=4 fsd=8",
        r"\((\w+)\)$",
    ),
    "sp",
)
SPARC = InstructionSet(
    by_table(
        "ldub=1 ldsb=1 lduh=2 ldsh=2 ld=4 ldsw=4 ldd=8 ldx=8",
        "stb=1 sth=2 st=4 std=8 stx=8",
        r"\[%(\w+)",
    ),
    "sp fp",
    result=-1,
)
MIPS = InstructionSet(
    by_table(
        "lb=1 lbu=1 lh=2 lhu=2 lw=4 lwu=4 lwl=4 lwr=4 lwc1=4 ld=8 ldl=8 ldr=8 ldc1=8",
        "sb=1 sh=2 sw=4 swl=4 swr=4 swc1=4 sd=8 sdl=8 sdr=8 sdc1=8",
        r"\(\$(\w+)\)$",
    ),
    "sp fp",
)
XTENSA = InstructionSet(
    by_table(
        "l8ui=1 l16ui=2 l16si=2 l32i=4 l32i.n=4 lsi=4",
        "s8i=1 s16i=2 s32i=4 s32i.n=4 ssi=4",
        r", (a\d+),",
    ),
    "a1",
)
AVR = InstructionSet(by_table("ld=1 ldd=1", "st=1 std=1", r"([XYZ])"), "")
MSP430 = InstructionSet(msp430, "r1", result=-1)
X86 = InstructionSet(x86, "rsp rip")


def transfers(body: str, isa: InstructionSet) -> Iterator[Transfer]:
    """The accesses of one function that go through its pointer arguments."""
    fixed = set(isa.private.split())
    derived: set[str] = set()
    for mnemonic, rest in re.findall(r"^\t([a-z][\w.]*)[ \t]+(.*)", body, re.M):
        operands = re.split(r"\s+(?:@ |# |; |! |//)", rest)[0].strip()
        words = re.findall(r"\b[a-z]\w*", operands)
        transfer = None
        for transfer in isa.decode(mnemonic, operands):
            is_spill = re.search("Spill|Reload", rest)
            if transfer.base not in fixed | derived and not is_spill:
                yield transfer
        if not words or (transfer and transfer.is_store):
            continue
        if transfer and "{" in operands:
            derived -= set(words) - {transfer.base}
            continue
        # Follow the address of a stack temporary from register to register.
        result = words.pop(isa.result)
        if not transfer and set(words) & (fixed | derived):
            derived.add(result)
        elif words or not re.match("add|sub|orr", mnemonic):
            derived.discard(result)


def functions(assembly: str) -> dict[str, str]:
    """The text of each function by name, with the literals that precede it."""
    texts = re.split(r"^(?:\.L|\$)func_end", assembly, flags=re.M)[:-1]
    return {re.findall(r"Begin function (\w+)", text)[0]: text for text in texts}
