#include "checks/policy/Evidence.h"
#include "checks/model/Types.h"
#include "checks/model/outside/Outside.h"
#include "checks/model/pointer/Tags.h"
#include "checks/model/program/ShardWriter.h"
#include "clang/AST/ASTContext.h"

namespace clang::embedded_align {

bool isLinkerSymbol(const Origin &From) {
  const auto *Variable = dyn_cast_or_null<VarDecl>(From.Decl);
  if (From.Is != Origin::Object || !Variable || Variable->hasDefinition())
    return false;
  // `extern char rx[];` is as often another file's array. Linker scripts keep
  // to reserved names, or the program declares a lone byte to take its address.
  QualType Type = Variable->getType();
  StringRef Name = Variable->getIdentifier() ? Variable->getName() : "";
  return Name.starts_with("_") || Name.contains('$') ||
         (!Type->isArrayType() &&
          (Type->isIncompleteType() || Type->isCharType()));
}

/// Whether nothing is said of what lies at \p From. Whoever supplies such an
/// address aligns it for the object that is there.
static bool isUntyped(const Origin &From) {
  return From.Is == Origin::Opaque || From.Is == Origin::Constant ||
         isLinkerSymbol(From) ||
         (From.Is == Origin::Allocation && From.Alignment == 1);
}

/// The parameter by which unseen callers supply \p From, perhaps as a cursor.
static const ParmVarDecl *parameterOf(const Origin &From) {
  if (From.Is == Origin::Object)
    return nullptr;
  const auto *Cursor = dyn_cast_or_null<UnaryOperator>(From.E);
  const auto *Name =
      Cursor
          ? dyn_cast<DeclRefExpr>(Cursor->getSubExpr()->IgnoreParenImpCasts())
          : nullptr;
  return dyn_cast_or_null<ParmVarDecl>(Name ? Name->getDecl() : From.Decl);
}

static bool isUnderTag(Site S, Model &M) {
  return discriminantAround(S, M) == Discriminant::Tag;
}

static bool startsWithRegister(const RecordDecl *Block) {
  return Block && !Block->field_empty() &&
         Block->field_begin()->getType().isVolatileQualified();
}

Usage Demand::usage() const {
  if (Elsewhere || Type.isNull())
    return Elsewhere ? Elsewhere->As : Usage();
  Usage As;
  As.Is = Type->isArithmeticType() ? Usage::Number
          : Type->isRecordType()   ? Usage::Struct
                                   : Usage::Other;
  As.IsRegister =
      Type.isVolatileQualified() || startsWithRegister(recordIn(Type));
  As.IsWalked = IsWalked;
  As.IsUntyped = At.E && At.E->getType()->isVoidPointerType();
  As.HoldsPointer = holdsPointer(Type);
  // Few sizes keep the claims on one entity few.
  if (As.IsUntyped)
    As.Size = llvm::bit_floor(std::min<uint64_t>(
        sizeOf(Type, At.Owner->getASTContext()).value_or(0), 128));
  return As;
}

/// The vaguest thing that \p A goes through on its way to the access.
static Passage passageOf(const Address &A, const Demand &Asked) {
  Passage Own = !A.KeptIn ? Passage::Calls
                : A.KeptIn->getType()->isVoidPointerType()
                    ? Passage::UntypedField
                    : Passage::Field;
  return Asked.Elsewhere ? std::max(Own, Asked.Elsewhere->Through) : Own;
}

bool isNoAddress(const Address &A, const Demand &Asked) {
  if (Asked.usage().IsRegister)
    return false;
  return A.IsTagged || A.From->Is == Origin::Constant ||
         (A.From->Is == Origin::Opaque && !A.From->Decl &&
          A.isMisaligned(Asked.Required));
}

// What takes the weight from a witness.

/// The whole program has all the suppliers of the address, and each of them has
/// the finding if it falls short.
static bool isLeftToSuppliers(const Address &A, const Demand &Asked, Model &M) {
  const Holdings *Told = M.get<Outside>().holdingsOf(A.From->Supplier);
  llvm::Align Wanted = Asked.Needed > 1 ? Asked.Needed : Asked.Required;
  if (!Told || Told->Checked < Log2(Wanted))
    return false;
  return A.From->Foreign ? isAligned(Wanted, A.Offset - A.From->Foreign->Value)
                         : shapeOf(A).restsOnSuppliers(0, Wanted);
}

/// A callback is given back the `void *` that was registered with it. The call
/// through the pointer mixes those of all callbacks.
static bool isContext(const Address &A, const Demand &Asked) {
  bool IsDispatched = Asked.Elsewhere && Asked.Elsewhere->IsDispatched;
  for (const Step *S = A.Trail; S; S = S->Previous)
    IsDispatched |= S->Does == Step::Argument && !isa<FunctionDecl>(S->Decl);
  Usage As = Asked.usage();
  // A payload is bytes that are read as a number.
  bool IsPayload = As.Is == Usage::Number &&
                   (A.Member || !A.IsExact || A.Offset ||
                    (!A.From->Type.isNull() && A.From->Type->isArrayType()));
  return IsDispatched && As.IsUntyped && !IsPayload;
}

/// A marker that mingles with real addresses is there to be tested for, though
/// the test may be further off than a path is followed. In a field that points
/// to structs, or has other values too, any misaligned constant is one.
static bool isMarkerAmongAddresses(const Address &A, const Demand &Asked) {
  constexpr int32_t Largest = 0xFFF;
  if (A.From->Is != Origin::Constant || !isNoAddress(A, Asked))
    return false;
  if (A.From->Foreign || passageOf(A, Asked) != Passage::Calls)
    return A.isMisaligned(Asked.Required) &&
           (A.IsDoubtful || Asked.usage().Is != Usage::Number);
  return (A.IsDoubtful || Asked.Elsewhere) &&
         std::abs(int64_t(int32_t(A.Offset))) <= Largest;
}

/// A `void *` that is used under a test of a tag has the type that the tag
/// says, whatever else the same field or parameter may hold.
static bool isTypedByTag(const Address &A, const Demand &Asked, Model &M) {
  if (Asked.Elsewhere)
    return false;
  if (passageOf(A, Asked) == Passage::UntypedField ||
      (Asked.usage().IsUntyped && A.From->Is == Origin::Pointer && !A.Member &&
       !A.isMisaligned(Asked.Required)))
    return isUnderTag(Asked.At, M);
  if (A.KeptIn)
    return false;
  const ParmVarDecl *Given = parameterOf(*A.From);
  if (!Given || A.From->Is != Origin::Opaque || A.isMisaligned(Asked.Required))
    return false;
  Site Used{cast<Decl>(Given->getDeclContext()), Asked.At.E};
  for (const Step *S = A.Trail; S; S = S->Previous)
    if (S->Does == Step::Argument)
      Used.E = S->E;
  return isUnderTag(Used, M);
}

/// A driver tests a buffer in its 16-bit mode and keeps it in the handle, which
/// the interrupt handler for that mode reads. The field has lost the mode.
static bool isKeptAfterTest(const Address &A, const Demand &Asked) {
  return passageOf(A, Asked) != Passage::Calls && A.WasTested &&
         A.alignment() == 1;
}

bool isKeptBesideTested(const Address &A, const Address &Other) {
  return isKeptAfterTest(Other, {}) && A.KeptIn == Other.KeptIn &&
         A.From->Is == Origin::Pointer && !A.Member && A.Bits.One.isZero();
}

/// A test of a typed pointer looks only at the bits that its type leaves open.
/// For the others, the conversion that gave it the type has the finding.
static bool wasTestedAsTyped(const Address &A, const Demand &Asked) {
  return Asked.DefersToClaims && A.WasTested && A.Claimed > A.alignment();
}

/// `container_of`, or the step from a payload to the header before it, goes
/// back to where an object of that type was.
static bool stepsBackToObject(const Address &A, const Demand &Asked) {
  return A.IsExact && A.Recent.Offset < 0 &&
         Asked.usage().Is == Usage::Struct && A.From->Is != Origin::Object;
}

bool bindsSuppliers(const Address &A, const Demand &Asked, Model &M) {
  return A.From->Is != Origin::Opaque ||
         !(isUnderTag(Asked.At, M) || stepsBackToObject(A, Asked));
}

/// A register is chosen by its offset from the base of its block.
static bool indexesRegisters(const Address &A, const Demand &Asked) {
  const RecordDecl *Block = A.From->Is == Origin::Pointer && !A.Member
                                ? A.From->Type->getAsRecordDecl()
                                : nullptr;
  return Block && !Block->field_empty() && A.From->Alignment >= Asked.Needed &&
         (Asked.usage().IsRegister || startsWithRegister(Block));
}

/// An offset in bytes that leads from one object to another of the same type is
/// the distance between two such objects, as an interpreter saves it.
/// Records without pointers may as well follow each other in a frame, and
/// those that link to their like may be the blocks of a heap.
static bool staysInArray(const Address &A, const Demand &Asked) {
  if (A.Member || A.From->Type.isNull() || Asked.Type.isNull())
    return false;
  const RecordDecl *Element = recordIn(A.From->Type);
  auto Links = [&](const FieldDecl *Field) {
    return recordIn(Field->getType()->getPointeeType()) == Element;
  };
  return Element && Element == recordIn(Asked.Type) &&
         isAligned(Asked.Needed, A.Offset) && holdsPointer(*Element) &&
         llvm::none_of(Element->fields(), Links);
}

/// Whether \p From is an array of numbers that lasts and can be written, as the
/// storage for objects of other types is.
static bool isStorage(const Origin &From) {
  const auto *Variable = dyn_cast_or_null<VarDecl>(From.Decl);
  return From.Is == Origin::Object && Variable &&
         Variable->hasGlobalStorage() && From.Type->isArrayType() &&
         !recordIn(From.Type) &&
         !Variable->getType().isConstant(Variable->getASTContext());
}

/// Whether \p A has been in a field that may hold any kind of object. A byte
/// pointer is one if it is made a `void *` to become a struct, as when it is
/// freed.
static bool wasKeptUntyped(const Address &A, const Demand &Asked) {
  Passage Through = passageOf(A, Asked);
  Usage As = Asked.usage();
  return Through == Passage::UntypedField ||
         (Through == Passage::Field && As.IsUntyped && As.Is == Usage::Struct);
}

/// An untyped field holds one of several things, and each is read as what it
/// is. Only an array is there to be read as something else, and only storage as
/// a struct. Text is no struct anywhere.
static bool isOneOfSeveralKinds(const Address &A, const Demand &Asked) {
  Usage As = Asked.usage();
  if (!wasKeptUntyped(A, Asked))
    return isa_and_nonnull<StringLiteral>(A.From->E) && As.IsUntyped &&
           As.Is == Usage::Struct;
  if (A.Member || A.From->Type.isNull())
    return false;
  return !A.From->Type->isArrayType() ||
         (As.Is == Usage::Struct && !isStorage(*A.From));
}

/// Whether \p A has been copied from one field or global into another, which
/// is given other addresses too.
static bool wasRelayed(const Address &A, const Demand &Asked, Model &M) {
  if (Asked.Elsewhere && Asked.Elsewhere->IsRelayed)
    return true;
  const Decl *Mixed = nullptr;
  auto FeedsMixed = [&](const ValueDecl &Cell) {
    if (!Mixed && Asked.analysis(M).countStores(Cell) > 1)
      Mixed = Cell.getCanonicalDecl();
    return Mixed && Mixed != Cell.getCanonicalDecl();
  };
  for (const Step *S = A.Trail; S; S = S->Previous) {
    // A member is where it is, however its struct was reached.
    if (S->Does == Step::Member)
      return false;
    if (S->Does == Step::Stored && FeedsMixed(*S->Decl))
      return true;
  }
  Entity First = A.From->Supplier;
  return First && First.Slot == Entity::Contents && FeedsMixed(*First.Of);
}

/// Each field stands for all its objects at all moments, so after two of them
/// little ties an address to the access. A buffer that is handed down whole
/// still counts, and so does what is added after the last field.
static bool isLostAmongFields(const Address &A, const Demand &Asked, Model &M) {
  bool IsWholeBuffer = A.From->Is == Origin::Object && A.IsExact &&
                       !A.isMisaligned(Asked.Required);
  bool IsMovedSince = !isAligned(Asked.Needed, A.Recent.Offset) ||
                      A.Recent.Stride < Asked.Needed;
  return !IsWholeBuffer && !IsMovedSince && wasRelayed(A, Asked, M);
}

/// A member that is not the last of its struct cannot stand for what follows.
static bool endsItsStruct(const FieldDecl &Member) {
  return !Member.getParent()->isUnion() &&
         llvm::none_of(Member.getParent()->fields(), [&](const FieldDecl *F) {
           return F->getFieldIndex() > Member.getFieldIndex();
         });
}

/// No correct program reads more than is there. So if the access lies past the
/// end of a variable, or a `void *` points to something smaller than its new
/// type, a condition on the way must keep the two apart.
static bool doesNotFit(const Address &A, const Demand &Asked, Model &M) {
  uint8_t Size = Asked.usage().Size;
  auto SizeOf = [&](QualType Type) {
    const RecordDecl *Record = recordIn(Type);
    return Record && Record->hasFlexibleArrayMember()
               ? 0
               : sizeOf(Type, M.context()).value_or(0);
  };
  if (A.Member && !endsItsStruct(*A.Member))
    if (int64_t Room = SizeOf(A.Member->getType()); Room && Room < Size)
      return true;
  const auto *Variable = dyn_cast_or_null<VarDecl>(A.From->Decl);
  if (A.From->Is != Origin::Object || !Variable || !Variable->hasDefinition() ||
      A.HasOtherOrigins)
    return false;
  int64_t Room = SizeOf(A.From->Type);
  return Room && (Room < Size || (A.IsExact && A.Offset >= Room));
}

/// A flag in a pointer's low bits is set at one moment and cleared at another,
/// which a field does not tell apart.
static bool wasKeptTagged(const Address &A, const Demand &Asked) {
  return A.IsTagged && passageOf(A, Asked) != Passage::Calls;
}

/// A field that is given text is given other things for other readers.
static bool wasKeptAsText(const Address &A, const Demand &Asked) {
  const ParmVarDecl *Given = parameterOf(*A.From);
  bool IsText = isa_and_nonnull<StringLiteral>(A.From->E) ||
                (Given && A.From->Is == Origin::Pointer &&
                 A.From->Type.getCanonicalType() ==
                     Given->getASTContext().CharTy.withConst());
  return IsText && passageOf(A, Asked) != Passage::Calls;
}

/// The array that ends a struct lies in whatever block was allocated for it. In
/// a packed struct it is a frame's payload, unless it is handed out as a block.
static bool isAllocatedTail(const FieldDecl &Member, const Demand &Asked) {
  QualType Type = Member.getType();
  Usage As = Asked.usage();
  return (!packsMember(Member) || (As.IsUntyped && As.HoldsPointer)) &&
         (Type->isIncompleteArrayType() ||
          (Type->isArrayType() && sizeOf(Type, Member.getASTContext()) == 0));
}

/// The address starts in a function that the whole program does not use. If the
/// access is in such a function too, the finding is held back for that.
static bool isFromUnusedCode(const Address &A, const Demand &Asked, Model &M) {
  auto IsUnused = [&](const auto *Owner) {
    const auto *Function = dyn_cast_or_null<FunctionDecl>(Owner);
    return Function && M.get<Outside>().isUnused(*Function);
  };
  const auto *Variable = dyn_cast_or_null<VarDecl>(A.From->Decl);
  return Variable && !A.HasOtherOrigins &&
         IsUnused(Variable->getParentFunctionOrMethod()) &&
         !IsUnused(Asked.At.Owner);
}

// The witnesses.

/// The linker or the compiler may put the object, or the struct that has the
/// member, at any multiple of its alignment.
static bool isUnderAlignedObject(const Address &A, const Demand &Asked) {
  if (isUntyped(*A.From) || A.From->Alignment >= Asked.Needed)
    return false;
  if (isOneOfSeveralKinds(A, Asked))
    return false;
  if (A.From->Is == Origin::Pointer && A.Member &&
      isAllocatedTail(*A.Member, Asked))
    return false;
  // A struct within a struct is a header, which stands for what follows it.
  return A.From->Is != Origin::Pointer ||
         (A.Member &&
          (packsMember(*A.Member) || !A.Member->getType()->isRecordType()));
}

/// The base would have to be misaligned for the sum to be aligned.
static bool addsBreakingConstant(const Address &A, const Demand &Asked) {
  return A.From->Is != Origin::Constant &&
         !isAligned(Asked.Needed, A.Recent.Offset) &&
         !isAligned(Asked.Needed, A.Offset) &&
         (A.IsExact || A.Recent.Stride >= Asked.Needed);
}

/// A count of bytes is added on the way to the access, or a field is a cursor
/// that some code moves byte by byte. Other stores to a field belong to other
/// objects and other moments as likely as not. A stride or a size that the
/// program keeps is as likely to be rounded where it is set.
static bool addsByteOffset(const Address &A, const Demand &Asked) {
  if (A.WasSteppedByOne && A.KeptIn &&
      !A.KeptIn->getType()->isVoidPointerType())
    return true;
  // Other files' containers hand out `void *` at a multiple of a size.
  Usage As = Asked.usage();
  if (Asked.Elsewhere && As.IsUntyped && As.Is == Usage::Struct)
    return false;
  // A block is carved up by the sizes of what it was allocated for.
  if (A.From->Is == Origin::Allocation && !Asked.IsAccessed)
    return false;
  return A.Recent.Stride < Asked.Needed && !isUntyped(*A.From) &&
         !A.HasKeptSize && !indexesRegisters(A, Asked) &&
         !staysInArray(A, Asked);
}

/// Callers that cannot be seen may pass bytes from anywhere, but bytes that are
/// read as pointers were never anything else. A `void *` is such bytes only if
/// it is walked as an array of numbers, and not if numbers are picked out at
/// the offsets of some format.
static bool isBufferFromOutside(const Address &A, const Demand &Asked) {
  Usage As = Asked.usage();
  if (!parameterOf(*A.From) || As.Is < Usage::Number || As.HoldsPointer ||
      A.From->Alignment >= Asked.Needed)
    return false;
  if (A.From->Is == Origin::Pointer)
    return A.From->Type->isScalarType() && !wasKeptUntyped(A, Asked);
  return (As.IsWalked || !A.IsExact) && A.Stride >= Asked.Needed &&
         As.Is == Usage::Number && !As.IsRegister &&
         !(Asked.Elsewhere && Asked.Elsewhere->Through != Passage::Calls);
}

/// No source of the program defines the variable, so the linker script or a
/// library places it, and its declaration says nothing.
static bool isDefinedByNoSource(const Origin &From, Model &M) {
  const Holdings *Told =
      From.Is == Origin::Object && From.Decl
          ? M.get<Outside>().holdingsOf(Entity::in(*From.Decl, Entity::Itself))
          : nullptr;
  return Told && Told->Checked && !Told->Zero && !Told->One;
}

static bool hasWitness(const Address &A, const Demand &Asked, Model &M) {
  const Holdings *Told = M.get<Outside>().holdingsOf(A.From->Supplier);
  bool AreCallersSeen = Told && Told->Checked >= Log2(Asked.Needed);
  if (A.From->GaveUp || A.WasRounded || wasTestedAsTyped(A, Asked) ||
      stepsBackToObject(A, Asked) || isContext(A, Asked))
    return false;
  return (isUnderAlignedObject(A, Asked) && !isDefinedByNoSource(*A.From, M)) ||
         (Asked.usage().Is != Usage::Buffer &&
          (addsBreakingConstant(A, Asked) || addsByteOffset(A, Asked) ||
           (!AreCallersSeen && isBufferFromOutside(A, Asked))));
}

std::optional<Certainty> levelOf(const Address &A, const Demand &Asked,
                                 Model &M) {
  llvm::Align Known = Asked.DefersToClaims ? A.promised() : A.alignment();
  bool IsMisaligned = A.isMisaligned(Asked.Required);
  if (A.From->Is == Origin::Number ||
      Known >= (IsMisaligned ? Asked.Required : Asked.Needed))
    return std::nullopt;
  if (isLeftToSuppliers(A, Asked, M) || isMarkerAmongAddresses(A, Asked) ||
      isFromUnusedCode(A, Asked, M))
    return Certainty::Assumed;
  if (IsMisaligned && !A.IsDoubtful)
    return Certainty::Certain;
  if (A.NeedsUnseenWrite || isKeptAfterTest(A, Asked) ||
      isLostAmongFields(A, Asked, M) || doesNotFit(A, Asked, M) ||
      wasKeptTagged(A, Asked) || wasKeptAsText(A, Asked))
    return Certainty::Assumed;
  return (IsMisaligned || hasWitness(A, Asked, M)) && !isTypedByTag(A, Asked, M)
             ? Certainty::Possible
             : Certainty::Assumed;
}

} // namespace clang::embedded_align
