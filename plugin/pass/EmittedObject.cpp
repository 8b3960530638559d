// An object file that the back end wrote to memory, and its symbols' sizes.

#include "plugin/pass/EmittedObject.h"
#include "llvm/IR/Mangler.h"
#include "llvm/Object/ELFObjectFile.h"

namespace llvm::embedded_align {

Expected<EmittedObject> EmittedObject::read(SmallString<0> Bytes) {
  EmittedObject Object{std::move(Bytes)};
  auto File = object::ObjectFile::createELFObjectFile({Object.Bytes, "object"});
  if (!File)
    return File.takeError();
  for (object::ELFSymbolRef Symbol :
       cast<object::ELFObjectFileBase>(**File).symbols()) {
    StringRef Name;
    uint32_t Flags = 0;
    if (Error Failure = Symbol.getName().moveInto(Name))
      return Failure;
    if (Error Failure = Symbol.getFlags().moveInto(Flags))
      return Failure;
    if (Flags & object::SymbolRef::SF_Undefined)
      continue;
    uint8_t Type = Symbol.getELFType();
    if (Type == ELF::STT_FUNC)
      Object.Functions[Name] = Symbol.getSize();
    else if (Type == ELF::STT_OBJECT || Type == ELF::STT_TLS)
      Object.Data[Name] = Symbol.getSize();
  }
  return Object;
}

std::string symbolOf(const GlobalValue &Global) {
  SmallString<64> Symbol;
  Mangler().getNameWithPrefix(Symbol, &Global, /*CannotUsePrivateLabel=*/false);
  return std::string(Symbol);
}

} // namespace llvm::embedded_align
