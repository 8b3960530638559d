#include "checks/model/address/Memory.h"

namespace clang::embedded_align {

/// Every block copies its slots, so their number is bounded: the oldest are
/// forgotten, and then read as unknown.
constexpr size_t MaxSharedSlots = 24, MaxSlots = 512;

static std::pair<unsigned, int64_t> orderOf(SymbolicAddress At) {
  return {At.Base ? At.Base->Number : 0, At.Offset};
}

template <typename Range>
static auto firstFrom(Range &Slots, SymbolicAddress At) {
  return llvm::partition_point(
      Slots, [&](const Slot &S) { return orderOf(S.At) < orderOf(At); });
}

const Slot *Memory::find(SymbolicAddress At) const {
  auto Found = firstFrom(Slots, At);
  return Found != Slots.end() && orderOf(Found->At) == orderOf(At) ? &*Found
                                                                   : nullptr;
}

static bool isLocal(const VarDecl *Object) {
  return Object && Object->hasLocalStorage();
}

bool Memory::isPrivate(const Slot &S) const {
  return isLocal(S.Object) && !Exposed->contains(S.Object);
}

void Memory::remember(const Slot &S) {
  auto Position = firstFrom(Slots, S.At);
  if (Position != Slots.end() && orderOf(Position->At) == orderOf(S.At)) {
    *Position = S;
    return;
  }
  Slots.insert(Position, S);
  auto IsShared = [](const Slot &Old) {
    return !isLocal(Old.Object) || !isTracked(Old.Object->getType());
  };
  if (Slots.size() <= MaxSharedSlots ||
      (Slots.size() <= MaxSlots &&
       (!IsShared(S) ||
        size_t(llvm::count_if(Slots, IsShared)) <= MaxSharedSlots)))
    return;
  auto Age = [&](const Slot &Old) {
    return std::pair(!IsShared(Old), Old.Value->Number);
  };
  Slots.erase(llvm::min_element(
      Slots, [&](const Slot &A, const Slot &B) { return Age(A) < Age(B); }));
}

void Memory::disturb(llvm::function_ref<bool(const Slot &)> Reaches,
                     llvm::function_ref<bool(const Slot &)> Replaces) {
  llvm::erase_if(Slots, [&](Slot &S) {
    if (!Reaches(S))
      return false;
    if (Replaces(S))
      return true;
    S.Value = Graph->doubt(S.Value);
    return false;
  });
}

void Memory::overwrite(SymbolicAddress At, int64_t Size, const VarDecl *Object,
                       Shape Type) {
  bool IsPrivate = isLocal(Object) && !Exposed->contains(Object);
  if (const Slot *Same = find(At);
      IsPrivate && Same && Same->Size == Size && isTracked(Object->getType()))
    return;
  disturb(
      [&](const Slot &S) {
        if (S.At.Base == At.Base)
          return S.At.Offset - At.Offset < Size &&
                 At.Offset - S.At.Offset < S.Size;
        if (S.Object && Object)
          return S.Object == Object;
        return !IsPrivate && !isPrivate(S);
      },
      [&](const Slot &S) {
        if (S.At.Base == At.Base || (Object && S.Object == Object))
          return true;
        // Through another pointer, only a like value is a likely replacement.
        return S.WasStored && S.Size == Size &&
               S.Value->Type.isPointer() == Type.isPointer();
      });
}

void Memory::forget(const VarDecl &Object) {
  llvm::erase_if(Slots, [&](const Slot &S) { return S.Object == &Object; });
}

void Memory::runUnknownCode() {
  // A value that was only read is already all that the file shows. Keeping it
  // keeps the tests that were made on it.
  disturb([&](const Slot &S) { return !isPrivate(S); },
          [](const Slot &S) { return S.WasStored; });
}

static unsigned depthOf(const Guard *G) { return G ? G->Depth : 0; }

static const Guard *commonGuards(const Guard *A, const Guard *B) {
  while (A != B) {
    const Guard *&Deeper = depthOf(A) > depthOf(B) ? A : B;
    Deeper = Deeper->Previous;
  }
  return A;
}

/// The guards of \p Paths that hold on all of them, and after those, as partial
/// guards, the alignment tests that one path passed and the others never made.
static const Guard *joinGuards(ValueGraph &Graph, ArrayRef<Memory> Paths,
                               bool EndsLoop) {
  constexpr size_t MaxOwnGuards = 6, MaxTests = 8;
  const Guard *Common = Paths.front().When;
  for (const Memory &Path : Paths)
    Common = commonGuards(Common, Path.When);

  SmallVector<std::pair<const Guard *, const Memory *>> Tests;
  for (const Memory &Path : Paths) {
    const Guard *G = Path.When;
    for (size_t I = 0; G != Common && I < MaxOwnGuards; ++I, G = G->Previous)
      if (G->Condition->mayTestAlignment() && Tests.size() < MaxTests)
        Tests.emplace_back(G, &Path);
  }

  const Guard *Joined = Common;
  llvm::SmallPtrSet<const Node *, 4> Kept;
  for (auto [Test, Path] : Tests) {
    // `while (n && misaligned(p))` ends unaligned only with nothing left to do.
    bool Always = (EndsLoop && Test == Path->When) ||
                  (Test->Is == Guard::Partial && !Test->Mode);
    bool Contradicted = any_of(Tests, [Test = Test](const auto &Other) {
      return Other.first->Condition == Test->Condition &&
             Other.first->Holds != Test->Holds;
    });
    if ((Contradicted && !Always) || !Kept.insert(Test->Condition).second)
      continue;
    Node *Mode = Test->Mode;
    const Guard *G = Test->Previous;
    for (size_t I = 0; !Always && G != Common && I < MaxOwnGuards;
         ++I, G = G->Previous)
      Mode =
          Mode ? Graph.binary(BO_LAnd, Mode, G->Condition, {}) : G->Condition;
    if (Always || Mode)
      Joined = Graph.guard(Joined, Test->Condition, Test->Holds, Guard::Partial,
                           Always ? nullptr : Mode);
  }
  return Joined;
}

static Node *undoubted(Node *N) { return N->Is == Node::Doubt ? N->Left : N; }

/// Drops the inputs that skip a correction only for lack of data, as the path
/// with `n == 0` skips that of `if (n && misaligned(p)) p++`. Nothing is
/// accessed on those paths, though the analysis cannot show it.
static bool dropIdlePaths(SmallVectorImpl<Guarded> &Inputs) {
  auto Skips = [](const Guarded &Idle, const Guarded &Fix) {
    const Guard *Last = Fix.When, *First = Last ? Last->Previous : nullptr;
    if (!First || !Idle.When || Idle.Value == Fix.Value)
      return false;
    if (First->Condition->Plays == Node::LowBits)
      std::swap(First, Last);
    return Last->Condition->Plays == Node::LowBits &&
           First->Condition->Plays == Node::Plain &&
           Idle.When->Condition == First->Condition &&
           Idle.When->Holds != First->Holds;
  };
  constexpr size_t PathsOfAnd = 3;
  if (Inputs.size() != PathsOfAnd || !Inputs.front().Value->Type.isPointer())
    return false;
  for (const Guarded &Idle : Inputs) {
    // The path that needs no correction leaves the pointer as it is, too.
    auto IsUnmoved = [&](const Guarded &Path) {
      return undoubted(Path.Value) == undoubted(Idle.Value);
    };
    if (count_if(Inputs, IsUnmoved) == 2 &&
        any_of(Inputs, [&](const Guarded &Fix) { return Skips(Idle, Fix); })) {
      Inputs.erase(&Idle);
      return true;
    }
  }
  return false;
}

Memory Memory::join(MutableArrayRef<Memory> Paths, bool EndsLoop) {
  if (Paths.size() == 1)
    return std::move(Paths.front());
  Memory Joined(*Paths.front().Graph, *Paths.front().Exposed);
  Joined.When = joinGuards(*Joined.Graph, Paths, EndsLoop);
  SmallVector<Guarded> Inputs;
  for (Slot S : Paths.front().Slots) {
    Inputs.clear();
    bool Differs = false, IsDoubted = false;
    for (const Memory &Path : Paths) {
      const Slot *Other = Path.find(S.At);
      if (!Other || Other->Size != S.Size)
        break;
      Inputs.push_back({Other->Value, Path.When});
      Differs |= undoubted(Other->Value) != undoubted(S.Value);
      IsDoubted |= Other->Value->Is == Node::Doubt;
      S.WasStored |= Other->WasStored;
    }
    if (Inputs.size() != Paths.size())
      continue;
    if (Differs) {
      IsDoubted = dropIdlePaths(Inputs);
      S.Value = Joined.Graph->merge(Inputs, S.Value->Type);
    }
    if (IsDoubted)
      S.Value = Joined.Graph->doubt(S.Value);
    Joined.Slots.push_back(S);
  }
  return Joined;
}

} // namespace clang::embedded_align
