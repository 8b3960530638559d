// What the user tells the model about the build and the device.

#ifndef EMBEDDED_ALIGN_CHECKS_MODEL_SETTINGS_H
#define EMBEDDED_ALIGN_CHECKS_MODEL_SETTINGS_H

#include "checks/model/Region.h"
#include "llvm/Support/Alignment.h"
#include <memory>
#include <string>

namespace clang::embedded_align {

struct Svd;

/// The compiler whose code a finding speaks of.
enum class Compiler { Any, Clang, Gcc, Armcc, Iar };

/// The values of the option `Compiler`, in the order of the enumerators.
constexpr llvm::StringRef CompilerNames[] = {"any", "clang", "gcc", "armcc",
                                             "iar"};

/// How a message names \p By.
inline llvm::StringRef compilerText(Compiler By) {
  constexpr llvm::StringRef Titles[] = {"Clang", "Clang", "GCC", "armcc",
                                        "IAR"};
  return Titles[unsigned(By)];
}

/// Whether all that is known of the code of \p By comes from its manual.
inline bool isKnownByManual(Compiler By) {
  return By == Compiler::Armcc || By == Compiler::Iar;
}

/// What a finding rests on.
enum class Certainty {
  /// Nothing shows that all is well, and nothing shows that it is not.
  Assumed,
  /// There is a witness for the fault, and nothing that rules it out.
  Possible,
  /// A feasible path makes the access, and it is proven wrong.
  Certain,
};

/// A compiler flag whose default depends on the target.
enum class Toggle { Default, On, Off };

/// An entry of the option `Aligned`.
struct Promise {
  /// The struct or function that Name belongs to; empty for a global name.
  std::string Owner;
  std::string Name;
  llvm::Align Alignment;
};

struct Settings {
  Compiler BuiltWith = Compiler::Any;
  Certainty MinimumCertainty = Certainty::Possible;
  /// Judge every core as one that faults on any unaligned access.
  bool StrictAlignment = false;
  std::vector<Promise> Aligned;
  /// The function whose addresses are printed, for a contributor.
  std::string DumpFunction;

  // The bit-field flags, which leave no trace that a check could see.
  bool AapcsBitfieldWidth = true;
  bool AapcsBitfieldLoad = false;
  bool FineGrainedBitfieldAccesses = false;
  Toggle StrictVolatileBitfields = Toggle::Default;

  /// Null without an SVD file.
  std::shared_ptr<const Svd> Device;
  /// Refuse an SVD file that has an element which cannot be read in full.
  bool StrictSvd = false;
  /// A later one overrides an earlier one.
  std::vector<Region> Regions;
  /// Valid glob patterns, in lower case, for the names of registers and fields.
  std::vector<std::string> WriteOneToClear;
  /// The text of the user's own table, which is valid.
  std::string RegisterTable;
};

} // namespace clang::embedded_align

#endif
