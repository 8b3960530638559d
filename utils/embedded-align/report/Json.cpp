// Writes a report as JSON. docs/formats.md describes the keys.

#include "utils/embedded-align/report/FindingWording.h"
#include "utils/embedded-align/report/SizeWording.h"
#include "utils/embedded-align/support/JsonFile.h"
#include "utils/embedded-align/support/Paths.h"
#include <map>

namespace clang::embedded_align::tool {

template <typename Range, typename Convert>
static json::Array each(const Range &Items, Convert ToValue) {
  json::Array Values;
  for (const auto &Item : Items)
    Values.push_back(ToValue(Item));
  return Values;
}

/// Adds a file, line and column to \p Fields.
static json::Object at(const Place &Where, json::Object Fields) {
  Fields["file"] = jsonText(displayPath(Where.File));
  Fields["line"] = Where.Line;
  Fields["column"] = Where.Column;
  return Fields;
}

static json::Value findingValue(const StoredFinding &F) {
  auto EditValue = [](const Edit &E) {
    return at(E.Begin, json::Object{{"offset", E.Offset},
                                    {"length", E.Length},
                                    {"text", jsonText(E.Text)}});
  };
  auto NoteValue = [&](const StoredNote &N) {
    json::Object Fields{{"message", jsonText(N.Message)}};
    if (!N.Fix.empty())
      Fields["fix"] = each(N.Fix, EditValue);
    return at(N.Where, std::move(Fields));
  };
  return at(F.Where, json::Object{{"check", F.Check},
                                  {"certainty", certaintyName(F.Is)},
                                  {"harm", harmName(F.Does)},
                                  {"message", jsonText(F.Message)},
                                  {"fingerprint", F.Fingerprint},
                                  {"notes", each(F.Notes, NoteValue)},
                                  {"fix", each(F.Fix, EditValue)}});
}

/// The places that first notes mark, those with the most findings first.
static void addOrigins(ArrayRef<StoredFinding> Findings, json::OStream &Top) {
  using Tally = std::pair<const StoredFinding *, size_t>;
  std::map<decltype(Place().key()), Tally> ByPlace;
  for (const StoredFinding &F : Findings)
    ++ByPlace.try_emplace(F.origin().key(), &F, 0).first->second.second;
  auto Origins = llvm::to_vector(llvm::make_second_range(ByPlace));
  llvm::stable_sort(Origins,
                    [](Tally A, Tally B) { return A.second > B.second; });
  printEach(Top, "causes", Origins, [](Tally Origin) {
    const StoredFinding &F = *Origin.first;
    return at(F.origin(),
              json::Object{{"message", jsonText(F.Notes.empty()
                                                    ? F.Message
                                                    : F.Notes.front().Message)},
                           {"findings", Origin.second}});
  });
}

static void addRemedies(ArrayRef<StoredFinding> Findings, json::OStream &Top) {
  auto IndexOf = [&](const StoredFinding *F) { return F - Findings.data(); };
  printEach(Top, "remedies", groupByCause(Findings), [&](const Cause &Group) {
    return at(Group.where(),
              json::Object{{"message", jsonText(headingOf(Group))},
                           {"certainty", certaintyName(Group.worst().Is)},
                           {"harm", harmName(Group.worst().Does)},
                           {"findings", each(Group.Findings, IndexOf)}});
  });
}

static json::Value slotValue(const LayoutPart &S) {
  static constexpr StringRef Kinds[] = {"member", "bit-field", "base", "hole",
                                        "tail-padding"};
  json::Object Fields{{"kind", Kinds[S.Is]},
                      {"offset", S.BitOffset / 8},
                      {"bit_offset", S.BitOffset},
                      {"bits", S.Bits}};
  if (!S.isPadding()) {
    Fields["name"] = jsonText(S.Name);
    Fields["type"] = jsonText(S.Type);
  }
  if (S.Is == LayoutPart::Member)
    Fields["misaligned"] = S.isMisaligned();
  if (S.Is == LayoutPart::BitField)
    Fields["container"] =
        json::Object{{"offset", S.ContainerOffset}, {"size", S.ContainerSize}};
  return Fields;
}

static json::Value layoutValue(const StructLayout &Struct) {
  json::Value Smaller = nullptr;
  if (Struct.Smaller)
    Smaller = json::Object{{"size", Struct.Smaller->Size},
                           {"order", each(Struct.Smaller->Members, jsonText)}};
  return at(Struct.Where,
            json::Object{{"kind", Struct.Kind},
                         {"name", jsonText(Struct.Name)},
                         {"size", Struct.Size},
                         {"align", Struct.Align},
                         {"packed", Struct.IsPacked},
                         {"register_map", Struct.IsRegisterMap},
                         {"slots", each(Struct.Slots, slotValue)},
                         {"untried_orders", Struct.HasUntriedOrders},
                         {"smaller", std::move(Smaller)}});
}

static json::Value accessValue(const SplitAccess &A) {
  json::Object Fields{{"kind", A.Kind},
                      {"width", A.Width},
                      {"align", A.Align},
                      {"pieces", A.Pieces}};
  if (!A.Callee.empty())
    Fields["call"] = jsonText(A.Callee);
  if (!A.WhyUnknown.empty())
    Fields["unknown"] = jsonText(A.WhyUnknown);
  return at({A.File, A.Line, A.Column}, std::move(Fields));
}

static json::Object symbolValue(const SymbolCost &S) {
  return json::Object{{"name", jsonText(S.Name)},
                      {"file", jsonText(displayPath(S.File))},
                      {"size", S.Size},
                      {"aligned_size", S.OtherSize},
                      {"delta", S.delta()}};
}

static void addSizes(const SizeReport &Sizes, json::OStream &Top) {
  Top.attribute("compiler", "clang");
  Top.attribute("stands_in_for_gcc", Sizes.StandsInFor == "GCC");
  if (!Sizes.StandsInFor.empty())
    Top.attribute("stands_in_for", Sizes.StandsInFor);
  Top.attribute("compared_with", otherBuildName(Sizes.Question));
  printEach(Top, "data", Sizes.Data, symbolValue);
  printEach(Top, "functions", Sizes.Functions, [&](const SymbolCost &S) {
    json::Object Fields = symbolValue(S);
    Fields["line"] = S.Line;
    Fields["accesses"] = each(S.Accesses, accessValue);
    if (Sizes.Question.Is == SizeQuestion::WithoutPic)
      Fields["indirect_globals"] = each(S.IndirectGlobals, jsonText);
    return Fields;
  });
}

static json::Object sizesOf(const SizeChange &S) {
  return json::Object{
      {"before", S.Before}, {"after", S.After}, {"change", S.change()}};
}

static void addDiff(const SizeDiff &Diff, json::OStream &Top) {
  auto ChangeValue = [](const SizeChange &S) {
    json::Object Fields = sizesOf(S);
    Fields["name"] = jsonText(S.Name);
    return Fields;
  };
  printEach(Top, "functions", Diff.Functions.Symbols, ChangeValue);
  printEach(Top, "data", Diff.Data.Symbols, ChangeValue);
  Top.attribute("code_total", sizesOf(Diff.Functions.Total));
  Top.attribute("data_total", sizesOf(Diff.Data.Total));
  Top.attribute("over_budget", Diff.isOverBudget());
}

static void addReport(const Report &R, json::OStream &Top) {
  Top.attribute("version", FormatVersion);
  if (R.Findings) {
    printEach(Top, "findings", *R.Findings, findingValue);
    addRemedies(*R.Findings, Top);
    addOrigins(*R.Findings, Top);
    printEach(Top, "assumptions", R.Assumptions, [](const Assumption &A) {
      return at(A.Where, json::Object{{"message", jsonText(A.Message)},
                                      {"accesses", A.Accesses}});
    });
    Top.attribute("accepted", R.Accepted);
  }
  if (!R.Origin.empty())
    Top.attribute("configuration", jsonText(R.Origin));
  if (R.Layouts)
    printEach(Top, "structs", *R.Layouts, layoutValue);
  if (R.Sizes)
    addSizes(*R.Sizes, Top);
  if (R.Diff)
    addDiff(*R.Diff, Top);
  else
    printEach(Top, "failed_files", R.Failures, [](const Failure &F) {
      return json::Object{{"file", jsonText(displayPath(F.File))},
                          {"reason", jsonText(F.Reason)}};
    });
}

void writeJson(const Report &R, raw_ostream &OS) {
  printJson(
      OS, [&](json::OStream &Out) { Out.object([&] { addReport(R, Out); }); });
}

} // namespace clang::embedded_align::tool
