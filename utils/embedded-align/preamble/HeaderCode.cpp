#include "utils/embedded-align/preamble/HeaderCode.h"
#include "checks/model/Code.h"
#include "checks/model/Definitions.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Serialization/ASTReader.h"
#include "clang/Serialization/ASTWriter.h"
#include "llvm/ADT/SetVector.h"

namespace clang::embedded_align::tool {

class HeaderCode::Builder {
public:
  Builder(HeaderCode &Result, ASTWriter &Writer)
      : Result(Result), Writer(Writer) {}

  void addAll(ASTContext &AST) {
    const SourceManager &SM = AST.getSourceManager();
    std::vector<const Decl *> Own = findDefinitions(
        llvm::to_vector_of<const Decl *>(AST.getTranslationUnitDecl()->decls()),
        [&](const Decl &D) {
          return D.getLocation().isValid() &&
                 SM.isInSystemHeader(D.getLocation());
        });
    for (const Decl *Definition : Own)
      if (LocalDeclID ID = Writer.getDeclID(Definition); ID.isValid())
        Result.Definitions.emplace_back(ID, nodeOf(*Definition));
    Pending.insert(Own.begin(), Own.end());
    // Scanning adds the functions of system headers that are called.
    for (size_t Next = 0; Next < Pending.size(); ++Next)
      scan(*Pending[Next]);
    Result.Ties.compress();
  }

private:
  uint64_t idOf(const Decl &D) {
    return Writer.getDeclID(D.getCanonicalDecl()).getRawValue();
  }

  unsigned nodeOf(const Decl &D) {
    auto [Slot, IsNew] = Result.NodesByDecl.try_emplace(
        D.getCanonicalDecl(), Result.NodesByDecl.size());
    if (IsNew) {
      Result.Ties.grow(Slot->second + 1);
      Result.NodesByID[idOf(D)] = Slot->second;
    }
    return Slot->second;
  }

  void tie(unsigned User, const Decl *Used) {
    if (const auto *Function = dyn_cast_or_null<FunctionDecl>(Used)) {
      if (!Function->getDefinition())
        return Result.CallersByID[idOf(*Used)].push_back(User);
      Pending.insert(Function->getDefinition());
    } else if (const auto *Variable = dyn_cast_or_null<VarDecl>(Used)) {
      if (Variable->hasLocalStorage())
        return;
    } else if (!isa_and_nonnull<FieldDecl>(Used)) {
      return;
    }
    Result.Ties.join(User, nodeOf(*Used));
  }

  void scan(unsigned User, const Stmt &S) {
    if (const auto *Name = dyn_cast<DeclRefExpr>(&S)) {
      tie(User, Name->getDecl());
    } else if (const auto *Member = dyn_cast<MemberExpr>(&S)) {
      // A register never reads back what was stored, as far as we can tell.
      if (!Member->getType().isVolatileQualified() &&
          !Member->getType()->isRecordType())
        tie(User, Member->getMemberDecl());
    } else if (const auto *List = dyn_cast<InitListExpr>(&S)) {
      if (const RecordDecl *Record = List->getType()->getAsRecordDecl())
        for (const FieldDecl *Field : Record->fields())
          tie(User, Field);
    } else if (const auto *Construct = dyn_cast<CXXConstructExpr>(&S)) {
      tie(User, Construct->getConstructor());
    }
  }

  void scan(const Decl &Definition) {
    unsigned User = nodeOf(Definition);
    tie(User, cast_or_null<Decl>(Definition.getParentFunctionOrMethod()));
    if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Definition))
      for (const CXXCtorInitializer *Init : Constructor->inits())
        tie(User, Init->getAnyMember());
    for (Statement Next : findStatements(Definition))
      scan(User, *Next.S);
  }

  HeaderCode &Result;
  ASTWriter &Writer;
  llvm::SetVector<const Decl *> Pending;
};

HeaderCode::HeaderCode(ASTContext &AST, ASTWriter &Writer) {
  Builder(*this, Writer).addAll(AST);
}

std::optional<HeaderCode::Group>
HeaderCode::groupOf(const Decl &Definition) const {
  auto Found = NodesByDecl.find(Definition.getCanonicalDecl());
  if (Found == NodesByDecl.end())
    return std::nullopt;
  return Ties[Found->second];
}

llvm::DenseSet<HeaderCode::Group>
HeaderCode::groupsTouched(ASTReader &Reader,
                          ArrayRef<const Decl *> Loaded) const {
  serialization::ModuleFile &File =
      Reader.getModuleManager().getPrimaryModule();
  llvm::DenseSet<Group> Groups;
  for (const Decl *D : Loaded) {
    uint64_t ID = Reader.mapGlobalIDToModuleFileGlobalID(File, D->getGlobalID())
                      .getRawValue();
    if (auto Node = NodesByID.find(ID); Node != NodesByID.end())
      Groups.insert(Ties[Node->second]);
    if (auto Callers = CallersByID.find(ID);
        Callers != CallersByID.end() && D->hasBody())
      for (unsigned Caller : Callers->second)
        Groups.insert(Ties[Caller]);
  }
  return Groups;
}

std::vector<Decl *>
HeaderCode::load(ASTReader &Reader, const llvm::DenseSet<Group> &Groups) const {
  serialization::ModuleFile &File =
      Reader.getModuleManager().getPrimaryModule();
  std::vector<Decl *> Loaded;
  for (auto [ID, Node] : Definitions)
    if (Groups.contains(Ties[Node]))
      Loaded.push_back(Reader.GetLocalDecl(File, ID));
  return Loaded;
}

} // namespace clang::embedded_align::tool
