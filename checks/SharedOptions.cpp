#include "checks/SharedOptions.h"

namespace clang::embedded_align {

using OptionsView = tidy::ClangTidyCheck::OptionsView;

static OptionsView sharedView(tidy::ClangTidyContext &Context) {
  return {"embedded-align", Context.getOptions().CheckOptions, &Context};
}

// In the order of the enumerators.
static constexpr StringRef CompilerNames[] = {"any", "clang", "gcc"};
static constexpr StringRef CertaintyNames[] = {"possible", "certain"};
static constexpr StringRef BooleanNames[] = {"false", "true"};
static constexpr StringRef ToggleNames[] = {"default", "true", "false"};

static constexpr std::pair<StringRef, bool Settings::*> Switches[] = {
    {"StrictAlignment", &Settings::StrictAlignment},
    {"AapcsBitfieldWidth", &Settings::AapcsBitfieldWidth},
    {"AapcsBitfieldLoad", &Settings::AapcsBitfieldLoad},
    {"FineGrainedBitfieldAccesses", &Settings::FineGrainedBitfieldAccesses}};

/// Sets \p Value to the position of option \p Name among \p Choices. A value
/// that is none of them is an error: clang-tidy's own readers only warn, which
/// leaves the run looking clean.
template <typename T>
static void readChoice(tidy::ClangTidyContext &Context, StringRef Name,
                       ArrayRef<StringRef> Choices, T &Value) {
  std::optional<StringRef> Text = sharedView(Context).get(Name);
  if (!Text)
    return;
  const auto *Found = find_if(Choices, [&](StringRef Choice) {
    return Choice.equals_insensitive(Text->trim());
  });
  if (Found != Choices.end())
    Value = static_cast<T>(Found - Choices.begin());
  else
    Context.configurationDiag("invalid value '%0' for option "
                              "'embedded-align.%1'; expected one of: %2",
                              DiagnosticIDs::Error)
        << *Text << Name << llvm::join(Choices, ", ");
}

Settings readSharedOptions(tidy::ClangTidyContext &Context) {
  Settings Values;
  readChoice(Context, "Compiler", CompilerNames, Values.BuiltWith);
  readChoice(Context, "MinimumCertainty", CertaintyNames,
             Values.MinimumCertainty);
  readChoice(Context, "StrictVolatileBitfields", ToggleNames,
             Values.StrictVolatileBitfields);
  for (auto [Name, Switch] : Switches)
    readChoice(Context, Name, BooleanNames, Values.*Switch);
  return Values;
}

void storeSharedOptions(const Settings &Values, tidy::ClangTidyContext &Context,
                        tidy::ClangTidyOptions::OptionMap &Out) {
  OptionsView View = sharedView(Context);
  View.store(Out, "Compiler", CompilerNames[unsigned(Values.BuiltWith)]);
  View.store(Out, "MinimumCertainty",
             CertaintyNames[unsigned(Values.MinimumCertainty)]);
  View.store(Out, "StrictVolatileBitfields",
             ToggleNames[unsigned(Values.StrictVolatileBitfields)]);
  for (auto [Name, Switch] : Switches)
    View.store(Out, Name, Values.*Switch);
}

} // namespace clang::embedded_align
