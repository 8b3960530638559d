"""Reads the loads and stores of device memory out of Thumb or RISC-V assembly.

The functions have no branches, so one pass can follow which registers point to
the stack and which to the first argument.
"""

import re
from typing import NamedTuple

THUMB = re.compile(r"(ldr|str)s?([bhd]?)(?:\.w)?$")
MULTIPLE = re.compile(r"(ldm|stm)(ia)?(\.w)?$")
VFP = re.compile(r"v(ldr|str|ldm|stm)")
RISCV = re.compile(r"([ls])([bhw])u?$")
RISCV_FLOAT = re.compile(r"f([ls])([wd])$")
REGISTER = re.compile(r"r\d+|sp|ip|lr|fp")
BYTES = {"b": 1, "h": 2, "w": 4, "": 4, "d": 4}
NO_RESULT = re.compile(r"push|cmp|cmn|tst|teq|it|bx|ret|jr|nop")


class Transfer(NamedTuple):
    kind: str
    size: int
    # From the first argument; None for a constant address.
    offset: int | None


def split_functions(text):
    functions = {}
    body = []
    for line in text.splitlines():
        if label := re.match(r"(f\w+):", line):
            body = functions[label[1]] = []
        elif instruction := re.match(r"\s+([a-z][\w.]*)\s*([^@]*)", line):
            operands = instruction[2].partition("# ")[0]
            body.append((instruction[1], re.findall(r"[-%\w.]+|!", operands)))
    return functions


class Machine:
    def __init__(self):
        self.values = {"r0": ("argument", 0), "a0": ("argument", 0), "sp": ("stack", 0)}
        self.slots = {}
        self.transfers = []

    def plus(self, register, operand):
        base, offset = self.values.get(register) or (None, None)
        if base and re.fullmatch(r"-?\d+", operand):
            return base, offset + int(operand)
        added = self.values.get(operand)
        if base and added and "number" in (base, added[0]):
            return added[0] if base == "number" else base, offset + added[1]
        return None

    def move(self, kind, size, registers, address):
        base, offset = address or (None, 0)
        for register in registers:
            if base == "stack" and kind == "store":
                self.slots[offset] = self.values.get(register)
            elif base != "stack":
                known = offset if base == "argument" else None
                self.transfers.append(Transfer(kind, size, known))
            if kind == "load":
                self.values[register] = base == "stack" and self.slots.get(offset)
            offset += size

    def run_thumb(self, kind, suffix, operands):
        count = 2 if suffix == "d" else 1
        if count == 2 and not REGISTER.fullmatch("".join(operands[2:3])):
            # GCC can leave out the second register of a pair.
            operands = [operands[0], "second", *operands[1:]]
        base, offset, *_ = [*operands[count:], "0"]
        if base.startswith(".L"):
            self.values.update(dict.fromkeys(operands[:count]))
            return
        address = self.plus(base, offset)
        if "!" in operands:
            self.values[base] = address
        self.move(kind, BYTES[suffix], operands[:count], address)

    def run_vfp(self, kind, name, operands):
        """A double is two words on the bus, as for ldrd."""
        if name[3] == "m":
            operands = [operands[-1], operands[0]]
        register, base, offset, *_ = [*operands, "0"]
        if not base.startswith(".L"):
            words = [register] * (2 if register.startswith("d") else 1)
            self.move(kind, 4, words, self.plus(base, offset))

    def compute(self, name, result, sources):
        value = None
        if re.fullmatch(r"(mov|mv|li)s?(\.w)?", name):
            self.values["zero"] = ("number", 0)
            value = self.plus("zero", sources[0])
        elif re.fullmatch(r"(add|sub)[isw]?(\.w)?", name) and len(sources) <= 2:
            left, right = [result, *sources][-2:]
            value = self.plus(left, f"-{right}" if name.startswith("sub") else right)
        self.values[result] = value

    def run(self, name, operands):
        kind = "load" if re.match(r"[vf]?l", name) else "store"
        if found := THUMB.match(name):
            self.run_thumb(kind, found[2], operands)
        elif VFP.match(name):
            self.run_vfp(kind, name, operands)
        elif found := RISCV_FLOAT.match(name):
            address = self.plus(operands[-1], operands[1])
            self.move(kind, 8 if found[2] == "d" else 4, operands[:1], address)
        elif MULTIPLE.match(name):
            registers = [register for register in operands[1:] if register != "!"]
            if len(registers) == 1:  # GCC writes a pair as r2-r3.
                registers = registers[0].split("-")
            address = self.values.get(operands[0])
            if "!" in operands:
                step = str(4 * len(registers))
                self.values[operands[0]] = self.plus(operands[0], step)
            self.move(kind, 4, registers, address)
        elif found := RISCV.match(name):
            address = self.plus(operands[-1], operands[1])
            self.move(kind, BYTES[found[2]], operands[:1], address)
        elif name == "vmov":
            self.values.update(dict.fromkeys(operands[:-1]))
        elif len(operands) > 1 and not NO_RESULT.match(name):
            self.compute(name, operands[0], operands[1:])


def transfers_by_function(text):
    found = {}
    for function, body in split_functions(text).items():
        machine = Machine()
        for name, operands in body:
            machine.run(name, operands)
        found[function] = machine.transfers
    return found
