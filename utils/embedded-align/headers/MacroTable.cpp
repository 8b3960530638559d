#include "utils/embedded-align/headers/MacroTable.h"
#include "llvm/Support/xxhash.h"

namespace clang::embedded_align::tool {

MacroTable::MacroTable(Library &Known, Preprocessor &PP, Visits &Visited)
    : Known(Known), PP(PP), Visited(Visited) {
  Known.Macros.clear();
  Names.reserve(1024);
  for (NameId Name : Known.BuiltIn)
    introduce(Name);
  for (const auto &[Identifier, State] : PP.macros())
    follow(nameOf(*Identifier), PP.getMacroInfo(Identifier));
  PP.getIdentifierTable().setExternalIdentifierLookup(this);
}

NameId MacroTable::nameOf(const IdentifierInfo &Identifier) {
  if (NameId Name = Names.lookup(&Identifier))
    return Name;
  // It is older than this object, so Clang will never ask for it.
  NameId Name = Known.Names.add(Identifier.getName());
  Known.BuiltIn.insert(Name);
  introduce(Name);
  return Name;
}

IdentifierInfo &MacroTable::introduce(NameId Name) {
  Library::MacroSlot &Slot = Known.Macros[Name];
  if (!Slot.Identifier) {
    Slot.Identifier = &PP.getIdentifierTable().getOwn(Known.Names[Name]);
    Names[Slot.Identifier] = Name;
    if (Slot.Text)
      Waiting.push_back(Name);
  }
  return *Slot.Identifier;
}

IdentifierInfo &MacroTable::identifierOf(NameId Name) {
  IdentifierInfo &Identifier = introduce(Name);
  publishWaiting();
  return Identifier;
}

static MacroText hashOf(const MacroInfo &Info, const SourceManager &SM) {
  MacroText Form = Info.isFunctionLike() ? FunctionLike : ObjectLike;
  StringRef Text;
  if (!Info.isBuiltinMacro())
    Text = {SM.getCharacterData(Info.getDefinitionLoc()),
            Info.getDefinitionEndLoc().getRawEncoding() -
                Info.getDefinitionLoc().getRawEncoding() +
                (Info.tokens_empty() ? 1 : Info.tokens().back().getLength())};
  return (llvm::xxh3_64bits(Text) | 1) << 2 | Form;
}

void MacroTable::follow(NameId Name, MacroInfo *Info) {
  Binding New{Name, Info ? hashOf(*Info, PP.getSourceManager()) : 0};
  New.Info = Info;
  bind(New, /*KeepsStack=*/true);
}

void MacroTable::push(NameId Name) {
  if (!Known.Macros[Name].Binding)
    bind({Name, 0}, /*KeepsStack=*/true);
  unsigned Current = Known.Macros[Name].Binding;
  Binding Copy = Bindings[Current];
  Copy.Pushed = Current;
  bind(Copy, /*KeepsStack=*/false);
}

void MacroTable::pop(NameId Name) {
  unsigned Current = Known.Macros[Name].Binding;
  // Clang's own stack may differ, so even this is published.
  Binding Copy =
      Bindings[Bindings[Current].Pushed ? Bindings[Current].Pushed : Current];
  Copy.Name = Name;
  bind(Copy, /*KeepsStack=*/false);
}

void MacroTable::forgetFrom(Time First) {
  for (; Bindings.size() > First; Bindings.pop_back()) {
    Library::MacroSlot &Slot = Known.Macros[Bindings.back().Name];
    Slot.Binding = Bindings.back().Previous;
    Slot.Text = Bindings[Slot.Binding].Text;
  }
}

SourceLocation MacroTable::bodyOf(NameId Name, Time Then) {
  unsigned Index = Known.Macros[Name].Binding;
  while (Index >= Then)
    Index = Bindings[Index].Previous;
  const Binding &Found = Bindings[Index];
  return Found.Saved
             ? Visited.locate(Found.In, Found.Saved->Body.front().Where.Offset)
             : Found.Info->getReplacementToken(0).getLocation();
}

MacroInfo *MacroTable::restore(const SavedMacro &Macro, Visits::Id In) {
  MacroInfo *Info = PP.AllocateMacroInfo(Visited.locate(In, Macro.Begin));
  Info->setDefinitionEndLoc(Visited.locate(In, Macro.End));
  if ((Macro.Text & MacroForm) == FunctionLike)
    Info->setIsFunctionLike();
  if (Macro.IsC99Varargs)
    Info->setIsC99Varargs();
  if (Macro.IsGNUVarargs)
    Info->setIsGNUVarargs();
  if (Macro.HasCommaPasting)
    Info->setHasCommaPasting();

  SmallVector<IdentifierInfo *> Parameters;
  for (NameId Name : Macro.Parameters)
    Parameters.push_back(&introduce(Name));
  Info->setParameterList(Parameters, PP.getPreprocessorAllocator());
  const char *Text = Visited.headerOf(In).Text->Buffer->getBufferStart();
  SmallVector<Token, 16> Body;
  for (const SavedToken &Saved : Macro.Body) {
    Body.push_back(startToken(Saved, Visited.locate(In, Saved.Where.Offset)));
    if (Saved.Name)
      Body.back().setIdentifierInfo(&introduce(Saved.Name));
    else if (Body.back().isLiteral())
      Body.back().setLiteralData(Text + Saved.Where.Offset);
  }
  Info->setTokens(Body, PP.getPreprocessorAllocator());
  return Info;
}

void MacroTable::publishWaiting() {
  // A macro's body may add more.
  while (!Waiting.empty()) {
    Library::MacroSlot Slot = Known.Macros[Waiting.pop_back_val()];
    Binding &Current = Bindings[Slot.Binding];
    if (Current.Text && !Current.Info)
      Current.Info = restore(*Current.Saved, Current.In);
    if (Current.Info == PP.getMacroInfo(Slot.Identifier))
      continue;
    const SourceManager &SM = PP.getSourceManager();
    if (Current.Info)
      PP.appendDefMacroDirective(Slot.Identifier, Current.Info);
    else
      PP.appendMacroDirective(
          Slot.Identifier,
          new (PP.getPreprocessorAllocator())
              UndefMacroDirective(SM.getLocForStartOfFile(SM.getMainFileID())));
  }
}

void MacroTable::publishFrom(Time First) {
  for (const Binding &Changed : ArrayRef(Bindings).drop_front(First))
    if (Known.Macros[Changed.Name].Identifier)
      Waiting.push_back(Changed.Name);
  publishWaiting();
}

} // namespace clang::embedded_align::tool
