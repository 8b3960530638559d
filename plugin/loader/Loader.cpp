// Nothing here may need a symbol of LLVM's, since any version may be the host.

#include "plugin/loader/Loader.h"
#include "RealLibrary.h"
#include "llvm/Config/llvm-config.h"
#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>
#include <filesystem>
#include <optional>
#include <string>

namespace llvm::embedded_align {

/// Makes this file change whenever the real library does, since a compiler
/// cache knows only the file that the command line names.
[[gnu::used]] static const char RealLibraryDigest[] = REAL_LIBRARY_DIGEST;

static std::filesystem::path ownPath() {
  Dl_info Self;
  dladdr(RealLibraryDigest, &Self);
  std::error_code Ignored;
  return std::filesystem::canonical(Self.dli_fname, Ignored);
}

/// Ends the process, so that a run without our checks cannot look clean.
[[noreturn]] static void refuse(const std::string &Reason) {
  std::fprintf(stderr, "error: %s is built for LLVM %d, but %s\n",
               ownPath().c_str(), LLVM_VERSION_MAJOR, Reason.c_str());
  std::_Exit(EXIT_FAILURE);
}

/// The host's LLVM in words, if it is known not to be ours.
static std::optional<std::string> foreignHost() {
  auto *GetVersion =
      reinterpret_cast<void (*)(unsigned *, unsigned *, unsigned *)>(
          dlsym(RTLD_DEFAULT, "LLVMGetVersion"));
  if (!GetVersion) {
    // A statically linked host may have no C API at all.
    if (!dlsym(RTLD_DEFAULT, "LLVMContextCreate"))
      return std::nullopt;
    return "LLVM 15 or older";
  }
  unsigned Major, Minor, Patch;
  GetVersion(&Major, &Minor, &Patch);
  if (Major == LLVM_VERSION_MAJOR)
    return std::nullopt;
  return "LLVM " + std::to_string(Major);
}

static void *openRealLibrary() {
  if (std::optional<std::string> Host = foreignHost())
    refuse("this program is of " + *Host +
           "; use a matching one, or the embedded-align command");
  std::filesystem::path Real = ownPath().parent_path() / REAL_LIBRARY_PATH;
  void *Library = dlopen(Real.c_str(), RTLD_LAZY);
  if (!Library)
    refuse(std::string("cannot be loaded: ") + dlerror());
  return Library;
}

static void *const RealLibrary = openRealLibrary();

void *findInRealLibrary(const char *Symbol) {
  void *Address = dlsym(RealLibrary, Symbol);
  if (!Address)
    refuse(std::string("cannot be loaded: ") + dlerror());
  return Address;
}

} // namespace llvm::embedded_align
