// The macros of one parse, whether Clang has read them or they are saved.
//
// A vendor's header defines tens of thousands, of which a file uses a few. So
// Clang is given a saved macro only when it first meets the name.

#ifndef EMBEDDED_ALIGN_UTILS_HEADERS_MACROTABLE_H
#define EMBEDDED_ALIGN_UTILS_HEADERS_MACROTABLE_H

#include "utils/embedded-align/headers/Visits.h"
#include "clang/Lex/Preprocessor.h"

namespace clang::embedded_align::tool {

class MacroTable : public IdentifierInfoLookup {
public:
  /// How many changes have been made.
  using Time = unsigned;

  MacroTable(Library &Known, Preprocessor &PP, Visits &Visited);

  NameId nameOf(const IdentifierInfo &Identifier);
  IdentifierInfo &identifierOf(NameId Name);

  MacroText textOf(NameId Name) { return Known.Macros[Name].Text; }
  Time now() const { return Bindings.size(); }
  /// Where the body of \p Name began, as it was defined at \p Then.
  SourceLocation bodyOf(NameId Name, Time Then);

  /// Follows Clang, which has defined \p Name, or if \p Info is null undefined
  /// it.
  void follow(NameId Name, MacroInfo *Info);

  // Clang learns of these changes by `publishFrom`.
  void change(const SavedMacro &Macro, Visits::Id In) {
    bind({Macro.Name, Macro.Text, &Macro, In}, /*KeepsStack=*/true);
  }
  void markOnce(NameId Once) { bind({Once, ObjectLike}, /*KeepsStack=*/true); }
  void push(NameId Name);
  void pop(NameId Name);

  void publishFrom(Time First);
  void forgetFrom(Time First);

  Library &Known;
  Preprocessor &PP;
  Visits &Visited;

private:
  struct Binding {
    NameId Name;
    MacroText Text;
    const SavedMacro *Saved = nullptr;
    Visits::Id In = 0;
    /// The name's binding before this one, and that which a `pop_macro` would
    /// bring back.
    unsigned Previous = 0, Pushed = 0;
    MacroInfo *Info = nullptr;
  };

  IdentifierInfo *get(StringRef Text) override {
    return &identifierOf(Known.Names.add(Text));
  }

  void bind(Binding New, bool KeepsStack) {
    Library::MacroSlot &Slot = Known.Macros[New.Name];
    New.Previous = std::exchange(Slot.Binding, Bindings.size());
    if (KeepsStack)
      New.Pushed = Bindings[New.Previous].Pushed;
    Slot.Text = New.Text;
    Bindings.push_back(New);
  }
  IdentifierInfo &introduce(NameId Name);
  MacroInfo *restore(const SavedMacro &Macro, Visits::Id In);
  void publishWaiting();

  /// The first stands for a name that was never defined.
  std::vector<Binding> Bindings = {{0, 0}};
  llvm::DenseMap<const IdentifierInfo *, NameId> Names;
  /// The names whose macros Clang has yet to be given.
  SmallVector<NameId> Waiting;
};

} // namespace clang::embedded_align::tool

#endif
