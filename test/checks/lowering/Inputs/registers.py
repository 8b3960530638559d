"""Generates register structs, and a function for each access to one."""

from dataclasses import dataclass

PRELUDE = """\
typedef __UINT8_TYPE__ u8;
typedef __UINT16_TYPE__ u16;
typedef __UINT32_TYPE__ u32;
typedef __UINT64_TYPE__ u64;
enum mode { OFF, SLOW, FAST };
"""
BITS = {"_Bool": 1, "enum mode": 2, "u8": 8, "u16": 16, "u32": 32, "u64": 64}
PACKINGS = [
    *["{}"] * 6,
    "{} __attribute__((packed))",
    "{} __attribute__((packed))",
    "{} __attribute__((packed, aligned(2)))",
    "{} __attribute__((packed, aligned(4)))",
    '_Pragma("pack(1)") {}',
    '_Pragma("pack(2)") {}',
]
STATEMENTS = {
    "read": "return {};",
    "write": "{} = v; return 0;",
    "update": "{} ^= v; return 0;",
}


@dataclass
class Member:
    type: str
    name: str
    width: int | None = None

    def __str__(self):
        width = "" if self.width is None else f" : {self.width}"
        return f"{self.type} {self.name}{width};"


@dataclass
class Access:
    function: str
    action: str
    member: Member
    # The size of the register that holds the member.
    size: int
    text: str


def random_member(rng, name):
    if rng.random() < 0.3:
        return Member(rng.choice(["u8", "u8", "u16", "u32", "u32", "u64"]), name)
    if rng.random() < 0.04:
        return Member(rng.choice(["u8", "u32"]), "", 0)
    kind = rng.choice([*BITS, "u8", "u16", *["u32"] * 6])
    if kind == "enum mode":
        return Member(kind, name, 2)
    width = rng.choice([rng.randint(1, 8), rng.randint(1, 40), 8, 16, 32])
    return Member(kind, name, min(width, BITS[kind]))


def register_size(member, siblings):
    scalars = [other for other in siblings if other.width is None]
    if member.width is None:
        scalars = [member]
    return max((BITS[scalar.type] // 8 for scalar in scalars), default=4)


def random_accesses(rng, index):
    """One struct, with a few accesses to its members."""
    members = [random_member(rng, f"m{n}") for n in range(rng.randint(1, 7))]
    keyword = "union" if rng.random() < 0.08 else "struct"
    body = f"{keyword} {{ {' '.join(map(str, members))} }}"
    packing = rng.choice(PACKINGS)
    pragma, _, attribute = packing.partition("{}")
    lead = rng.choice(["", "", "u8 lead;", "u16 lead;", "u32 lead;"])
    types = (
        f'{pragma}typedef {body}{attribute} r{index}; _Pragma("pack()") '
        f"typedef struct {{ {lead} r{index} r[4]; }} b{index};"
    )
    named = [member for member in members if member.name]
    for member in rng.sample(named, min(3, len(named))):
        constant = f"((volatile b{index} *)0x40001000)"
        base = rng.choice(["p", "p", "p", "(&p[1])", "(&p[v & 3])", constant, constant])
        action = rng.choice(["read", "write", "write", "update"])
        function = f"f{index}_{member.name}"
        value = "u64" if member.type == "u64" else "u32"
        element = rng.choice(["0", "0", "1", "v & 3"])
        statement = STATEMENTS[action].format(f"{base}->r[{element}].{member.name}")
        signature = f"{value} {function}(volatile b{index} *p, {value} v)"
        size = register_size(member, members if keyword == "union" else [])
        text = f"{types} {signature} {{ {statement} }}"
        yield Access(function, action, member, size, text)
        types = ""


def generate(rng, count):
    """The source, and its accesses by line number."""
    accesses = []
    while len(accesses) < count:
        accesses += random_accesses(rng, len(accesses))
    del accesses[count:]
    source = PRELUDE + "".join(access.text + "\n" for access in accesses)
    return source, dict(enumerate(accesses, PRELUDE.count("\n") + 1))
