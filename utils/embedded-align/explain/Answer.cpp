#include "utils/embedded-align/explain/Answer.h"
#include "utils/embedded-align/report/Diagnostic.h"
#include "utils/embedded-align/support/Phrases.h"
#include <set>

namespace clang::embedded_align::tool {

using LeadTest = llvm::function_ref<bool(const Lead &)>;

static bool hasLead(const Explanation &Found, LeadTest Test) {
  return llvm::any_of(Found.Accesses, [&](const TracedAccess &A) {
    return llvm::any_of(A.Leads, Test);
  });
}

static bool passes(const Lead &L, const Place &Line) {
  auto IsThere = [&](const StoredNote &N) {
    return isOnSameLine(N.Where, Line);
  };
  return llvm::any_of(L.Origin, IsThere) ||
         llvm::any_of(L.Onward.Steps, IsThere);
}

void narrowLeads(Explanation &Found, const Question &Asked, const Image &Elf) {
  // A test that would leave nothing is passed over.
  auto Prefer = [&](LeadTest Test) {
    if (!hasLead(Found, Test))
      return;
    for (TracedAccess &A : Found.Accesses)
      llvm::erase_if(A.Leads, [&](const Lead &L) { return !Test(L); });
    llvm::erase_if(Found.Accesses,
                   [](const TracedAccess &A) { return A.Leads.empty(); });
  };
  if (Asked.Accessed) {
    const ImageSymbol *In = Elf.at(*Asked.Accessed, ImageSymbol::Object);
    Prefer([&](const Lead &L) { return In && L.Start == In->Address; });
  }
  Prefer([](const Lead &L) { return L.Is && !L.IsAlignedInImage; });
  for (const Place &Caller : Asked.Callers)
    Prefer([&](const Lead &L) { return passes(L, Caller); });
  // With a sure culprit in sight, code that is not seen is no suspect.
  if (hasLead(Found, [](const Lead &L) { return L.Is == Certainty::Certain; }))
    Prefer([](const Lead &L) {
      return L.Is == Certainty::Certain || slotOf(L.From) == Entity::Itself;
    });
  // The fault's own place has been shown with its text.
  for (TracedAccess &A : Found.Accesses)
    if (A.What.Where.key() == Asked.Where.key())
      A.What.Where.Source.clear();
}

static void writeLead(const Lead &L, raw_ostream &OS) {
  writeDiagnostic(OS, L.Origin.front().Where,
                  L.Is ? raw_ostream::MAGENTA : raw_ostream::GREEN,
                  ((L.Is ? certaintyName(*L.Is) : "aligned") + ": ").str(),
                  L.Summary);
  auto Write = [&](const Place &Where, StringRef Message) {
    writeDiagnostic(OS, Where, raw_ostream::CYAN, "note: ", Message);
  };
  // The origin's text has just been shown.
  for (const StoredNote &N : L.Origin)
    Write({N.Where.File, N.Where.Line, N.Where.Column}, N.Message);
  for (const StoredNote &N : L.Onward.Steps)
    Write(N.Where.Source.empty()
              ? placeAt(N.Where.File, N.Where.Line, N.Where.Column)
              : N.Where,
          N.Message);
  if (!L.Fix.empty())
    OS << "fix: " << printable(L.Fix) << '\n';
}

void writeLeads(const Explanation &Found, raw_ostream &OS) {
  constexpr size_t MostShown = 8;
  if (Found.Accesses.empty())
    OS << "the line has no access through a pointer, and no conversion of "
          "one\n";
  for (const TracedAccess &A : Found.Accesses) {
    writeDiagnostic(OS, A.What.Where, raw_ostream::BLUE,
                    "access: ", A.What.Message);
    auto Leads = llvm::to_vector(llvm::make_pointer_range(A.Leads));
    llvm::stable_sort(
        Leads, [](const Lead *X, const Lead *Y) { return X->Is > Y->Is; });
    std::set<std::tuple<StringRef, unsigned, StringRef>> Seen;
    for (const Lead *L : Leads)
      if (const Place &Start = L->Origin.front().Where;
          Seen.emplace(Start.File, Start.Line, L->Summary).second &&
          Seen.size() <= MostShown)
        writeLead(*L, OS);
    if (Seen.size() > MostShown)
      OS << "and " << counted(Seen.size() - MostShown, "more origin")
         << ", none surer than these\n";
  }
  if (Found.FilesLeft)
    OS << "the search stopped short of "
       << counted(Found.FilesLeft, "more file") << '\n';
}

void writeVerdict(const Explanation &Found, const Place &Line,
                  ArrayRef<StoredFinding> Findings, raw_ostream &OS) {
  bool IsReported = false;
  for (const StoredFinding &F : Findings) {
    auto IsOnLine = [&](const StoredNote &N) {
      return isOnSameLine(N.Where, Line);
    };
    auto SharesCause = [&](const Lead &L) {
      return L.Is && isOnSameLine(L.Origin.front().Where, F.origin());
    };
    if (F.HeldBackAccesses ||
        !(isOnSameLine(F.Where, Line) || llvm::any_of(F.Notes, IsOnLine) ||
          hasLead(Found, SharesCause)))
      continue;
    if (!std::exchange(IsReported, true))
      OS << "'check' reports:\n";
    writeDiagnostic(OS, F.Where, raw_ostream::MAGENTA,
                    "warning: ", F.Message + " [" + F.Check + "]");
  }
  if (IsReported)
    return;
  OS << "'check' reports nothing for this line";
  if (hasLead(Found, [](const Lead &L) { return L.Is == Certainty::Assumed; }))
    OS << "; it holds back an address that nothing shows to be right or wrong, "
          "unless MinimumCertainty is 'assumed'";
  OS << '\n';
}

} // namespace clang::embedded_align::tool
