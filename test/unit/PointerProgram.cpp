#include "test/unit/PointerProgram.h"
#include "llvm/ADT/ArrayRef.h"
#include <random>

namespace {

using Choices = llvm::ArrayRef<const char *>;

// A grammar. `$P` is a pointer, `$V` one that can be assigned, `$N` a number,
// `$I` one that can be assigned, `$C` a condition, `$S` a statement, `$B` a
// block, `$A` an alignment and `$K` a small constant. `$v` and `$a` repeat the
// rule's own choice of a local pointer and an alignment, `$l` is its own name,
// `$F` is an earlier function, `$#` a new site, and `$@` the program's number.
const char *const Alignments[] = {"2", "4", "4", "8", "16"};
const char *const Constants[] = {"0", "1", "2", "3", "4", "4", "8", "12", "16"};
const char *const Locals[] = {"p", "q", "r"};
const char *const Variables[] = {
    "p",        "q",          "r",           "p",        "q",
    "global$@", "shared$@",   "state$@.at",  "local.at", "pun.bytes",
    "*alias",   "handle->at", "list[$N & 1]"};
const char *const Counters[] = {"n",      "m",       "n",
                                "narrow", "count$@", "local.size"};
const char *const SimplePointers[] = {"p",       "q",        "r",
                                      "words$@", "halves$@", "bytes$@"};
const char *const Pointers[] = {
    "$V",
    "$V",
    "$P + $K",
    "$P + $K",
    "$P + $N",
    "$P - $K",
    "&($P)[$N * $A]",
    "($C ? $P : $P)",
    "table$@[$N % 3]",
    "table$@[1]",
    "step($P, $N)",
    "(u8 *)((uptr)($P) & ~(uptr)($A - 1))",
    "(u8 *)(((uptr)($P) + $a - 1) / $a * $a)",
    "($v + (-(uptr)$v & ($a - 1)))",
    "($v - (uptr)$v % $a)",
    "(u8 *)((unsigned *)(void *)($P) + $N)",
    "(u8 *)((uptr)($P) | $K)",
    "($v + ((uptr)$v % $a ? $a - (uptr)$v % $a : 0))",
    "(u8 *)pun.number",
    "(u8 *)&((struct box *)($P))->size"};
const char *const SimpleNumbers[] = {"$K", "$K", "n", "m"};
const char *const Numbers[] = {"$I",
                               "$K",
                               "($N + $N)",
                               "($N - $N)",
                               "($N * $A)",
                               "($N << 2)",
                               "($N >> 1)",
                               "($N & 7)",
                               "($N & ~3UL)",
                               "($N % $A)",
                               "($N % 3)",
                               "((long)$N / 2)",
                               "(u8)$N",
                               "(signed char)$N",
                               "((uptr)($P) & ($A - 1))",
                               "(($P) - ($P))",
                               "($C ? $N : $N)",
                               "($C)"};
const char *const SimpleConditions[] = {"(uptr)$v % $a",
                                        "!((uptr)$v & ($a - 1))", "n & 1"};
const char *const Conditions[] = {"(uptr)($P) % $A == 0",
                                  "((uptr)$v & ($a - 1))",
                                  "!(((uptr)p | (uptr)q) & 3)",
                                  "!(((uptr)p ^ (uptr)q) & 3)",
                                  "$N % $A == $K",
                                  "$N < $N",
                                  "(long)$N >= $K",
                                  "$N == $K",
                                  "fits($P, $A)",
                                  "(int)(uptr)$v % $a == 0",
                                  "($C && $C)",
                                  "($C || $C)",
                                  "!($C)"};
const char *const SimpleStatements[] = {"probe($#, $P);", "probe($#, $v);",
                                        "$v += $K;", "$v = $P;",
                                        "p += $a, q += $a;"};
const char *const Statements[] = {
    "probe($#, $P);",
    "probe($#, $V);",
    "$V = $P;",
    "$V += $N;",
    "$I = $N;",
    "$I += $K;",
    "if ($C) $B",
    "if ($C) $B else $B",
    "if ($C) return $P;",
    "move(&$v, $N);",
    "$v = $F($P, $N);",
    "alias = &$v;",
    "local = state$@;",
    "pun.number += $K;",
    "*handle = local;",
    "if ((uptr)$v % $a == 0) { $B probe($#, $v); }",
    "for (int $l = 0; $l < $K; $l++) $B",
    "for (uptr $l = $N & 7; $l--;) { $S if ($C) break; $S }",
    "for (uptr $l = $N & 7; $l; $l--) { if ($C) continue; $S }",
    "for (uptr $l = $N & 3; $l < ($N & 7); $l++) $v++;",
    "while ((uptr)$v % $a) { $v++; n++; }",
    "while ((uptr)p & 3) { p++; q++; }",
    "{ int $l = 3; while ($l && (uptr)$v % $a) { $v++; $l--; } }",
    "{ int $l = 2; do $B while (--$l); }",
    "switch ($N & 3) { case 0: $S case 1: $S break; case 2: $S default: $S }",
    "{ int $l = 2; if ($C) goto in$l; while ($l-- > 0) { $S in$l: $S } }"};

class Generator {
public:
  explicit Generator(unsigned Seed) : Random(Seed) {}

  std::string program(unsigned Number) {
    constexpr unsigned Functions = 3;
    Program = Number;
    std::string Text = expand(
        "static _Alignas(16) u8 words$@[64], bytes$@[64] "
        "__attribute__((aligned(1)));\n"
        "static _Alignas(2) u8 halves$@[64];\n"
        "static u8 *global$@ = words$@ + $K;\n"
        "u8 *shared$@ = words$@;\n"
        "static uptr count$@;\n"
        "static struct box state$@ = {words$@, $K};\n"
        "static u8 *const table$@[] = {words$@, words$@ + $K, halves$@};\n",
        0);
    for (Function = 0; Function < Functions; ++Function)
      Text +=
          "static u8 *" + name(Function) +
          expand("(u8 *p, uptr n) {\n"
                 "  u8 *q = words$@, *r = p, *spare = p, **alias = &spare, "
                 "narrow = 4;\n"
                 "  u8 *list[2] = {q, q + $K};\n"
                 "  uptr m = $K;\n"
                 "  struct box local = {q, 8}, own = {q, 0}, *handle = &own;\n"
                 "  union { u8 *bytes; uptr number; } pun = {q};\n"
                 "  $S\n  $S\n  $S\n  $S\n  $S\n  probe($#, $V);\n  return "
                 "$P;\n}\n",
                 4);
    return Text + "void run" + std::to_string(Number) + "(u8 *p, uptr n) { " +
           name(Functions - 1) +
           (Number % 2 ? "(p, n); }\n" : expand("(words$@, n); }\n", 0));
  }

private:
  const char *pick(Choices From) { return From[Random() % From.size()]; }

  std::string name(unsigned Index) const {
    return "f" + std::to_string(Program) + "_" + std::to_string(Index);
  }

  std::string expand(const char *Rule, int Depth) {
    const char *Local = pick(Locals), *Alignment = pick(Alignments);
    std::string Label = "i" + std::to_string(Labels++), Text;
    auto Either = [&](Choices Simple, Choices Compound) {
      return expand(pick(Depth <= 1 || Random() % 4 == 0 ? Simple : Compound),
                    Depth - 1);
    };
    for (; *Rule; ++Rule) {
      if (*Rule != '$') {
        Text += *Rule;
        continue;
      }
      switch (*++Rule) {
      case 'P':
        Text += "(" + Either(SimplePointers, Pointers) + ")";
        break;
      case 'N':
        Text += Either(SimpleNumbers, Numbers);
        break;
      case 'C':
        Text += "(" + Either(SimpleConditions, Conditions) + ")";
        break;
      case 'S':
        Text += Either(SimpleStatements, Statements);
        break;
      case 'B':
        Text += expand("{ $S $S }", Depth);
        break;
      case 'V':
        Text += "(" + expand(pick(Variables), 0) + ")";
        break;
      case 'I':
        Text += expand(pick(Counters), 0);
        break;
      case 'A':
        Text += pick(Alignments);
        break;
      case 'K':
        Text += pick(Constants);
        break;
      case 'F':
        Text += Function ? name(Random() % Function) : "step";
        break;
      case 'v':
        Text += Local;
        break;
      case 'a':
        Text += Alignment;
        break;
      case 'l':
        Text += Label;
        break;
      case '#':
        Text += std::to_string(Sites++);
        break;
      default:
        Text += std::to_string(Program);
        break;
      }
    }
    return Text;
  }

  std::mt19937 Random;
  unsigned Program = 0, Function = 0, Labels = 0, Sites = 0;
};

} // namespace

std::string pointerPrograms(unsigned Seed, unsigned Count) {
  std::string Text = R"(
typedef unsigned char u8;
typedef unsigned long uptr;
struct box { u8 *at; uptr size; };
void probe(int, const void *);
static int fits(const void *p, uptr to) { if ((uptr)p & (to - 1)) return 0; return 1; }
static u8 *step(u8 *p, uptr n) { return p + n; }
static void move(u8 **p, uptr n) { *p += n; }
)";
  Generator Programs(Seed);
  std::string Calls;
  for (unsigned I = 0; I < Count; ++I) {
    Text += Programs.program(I);
    Calls += "  if (which == " + std::to_string(I) + ") run" +
             std::to_string(I) + "(p, n);\n";
  }
  return Text + "void entry(u8 *p, uptr n, int which) {\n" + Calls + "}\n";
}
