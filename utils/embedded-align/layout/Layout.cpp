#include "utils/embedded-align/layout/Layout.h"
#include "utils/embedded-align/layout/Records.h"
#include "utils/embedded-align/layout/Reorder.h"
#include "utils/embedded-align/project/Damage.h"
#include "clang/AST/ASTContext.h"
#include <map>
#include <mutex>

namespace clang::embedded_align::tool {

/// What the files have found so far. Each layout is kept once as it arrives, as
/// most come from headers that every file includes.
class LayoutCollector::LayoutSet {
public:
  void add(const RecordDecl &Record, bool IsRegisterMap) {
    StructLayout Layout = describeLayout(Record);
    std::vector<std::tuple<uint64_t, uint64_t, std::string, std::string>> Slots;
    Slots.reserve(Layout.Slots.size());
    for (const LayoutPart &S : Layout.Slots)
      Slots.emplace_back(S.BitOffset, S.Bits, S.Name, S.Type);
    Key Identity{Layout.Where.key(), Layout.Name, Layout.Align,
                 std::move(Slots)};
    std::lock_guard<std::mutex> Lock(Mutex);
    auto [Entry, IsNew] =
        Layouts.try_emplace(std::move(Identity), std::move(Layout));
    StructLayout &Known = Entry->second;
    Known.IsRegisterMap |= IsRegisterMap;
    if (IsNew && !IsRegisterMap)
      seekSmallerOrder(Record, Known);
  }

  std::vector<StructLayout> take() {
    std::vector<StructLayout> All;
    for (auto &[Identity, Layout] : Layouts) {
      if (Layout.IsRegisterMap) {
        Layout.Smaller.reset();
        Layout.HasUntriedOrders = false;
      }
      All.push_back(std::move(Layout));
    }
    return All;
  }

private:
  using Key = std::tuple<
      std::tuple<std::string, unsigned, unsigned>, std::string, uint64_t,
      std::vector<std::tuple<uint64_t, uint64_t, std::string, std::string>>>;

  std::mutex Mutex;
  std::map<Key, StructLayout> Layouts;
};

static bool isListedByDefault(const RecordDecl &Record) {
  const SourceManager &SM = Record.getASTContext().getSourceManager();
  return Record.getLocation().isValid() && !Record.field_empty() &&
         !SM.isInSystemHeader(Record.getLocation()) &&
         !recordName(Record).empty();
}

LayoutCollector::LayoutCollector(ArrayRef<std::string> Names)
    : Names(Names), IsDefined(Names.size()),
      Found(std::make_unique<LayoutSet>()) {}

LayoutCollector::~LayoutCollector() = default;

void LayoutCollector::add(ASTContext &AST, Damage *Damaged) {
  Records InFile(AST);
  std::vector<const RecordDecl *> Wanted;
  if (Names.empty())
    llvm::copy_if(InFile.all(), std::back_inserter(Wanted),
                  [](const RecordDecl *R) { return isListedByDefault(*R); });
  for (auto [Name, Defined] : llvm::zip(Names, IsDefined))
    for (const RecordDecl *Record : InFile.named(Name)) {
      Wanted.push_back(Record);
      Defined = true;
    }
  for (const RecordDecl *Record : Wanted)
    if (!Damaged || !Damaged->reaches(*Record))
      Found->add(*Record, InFile.isRegisterMap(*Record));
}

LayoutOutcome LayoutCollector::finish(const Project &Files,
                                      const Workers &Pool) {
  Omissions Omitted;
  auto Inspect = [&](ASTContext &AST, ErrorLog &Log) {
    if (Log.spoilsFile())
      return;
    std::optional<Damage> Damaged;
    if (Log.getNumErrors())
      Omitted.add(Damaged.emplace(AST, Log).setAside());
    add(AST, Damaged ? &*Damaged : nullptr);
  };
  LayoutOutcome Outcome;
  Outcome.Failures =
      Files.forEachUnit(Pool, "laying out", [&](const Unit &U, size_t) {
        return U.frontend().parseWithErrors(Inspect);
      });
  Omitted.appendTo(Outcome.Failures, Files.Excluded);
  Outcome.Structs = Found->take();
  for (auto [Name, Defined] : llvm::zip(Names, IsDefined))
    if (!Defined)
      Outcome.Missing.push_back(Name);
  return Outcome;
}

} // namespace clang::embedded_align::tool
