// What the user tells the model about the build and the device.

#ifndef EMBEDDED_ALIGN_CHECKS_MODEL_SETTINGS_H
#define EMBEDDED_ALIGN_CHECKS_MODEL_SETTINGS_H

namespace clang::embedded_align {

/// The compiler whose code a finding speaks of.
enum class Compiler { Any, Clang, Gcc };

/// A certain fault happens on some path. A possible one has evidence for it,
/// and nothing that rules it out.
enum class Certainty { Possible, Certain };

/// A compiler flag whose default depends on the target.
enum class Toggle { Default, On, Off };

struct Settings {
  Compiler BuiltWith = Compiler::Any;
  Certainty MinimumCertainty = Certainty::Possible;
  /// Judge every core as one that faults on any unaligned access.
  bool StrictAlignment = false;

  // The bit-field flags, which leave no trace that a check could see.
  bool AapcsBitfieldWidth = true;
  bool AapcsBitfieldLoad = false;
  bool FineGrainedBitfieldAccesses = false;
  Toggle StrictVolatileBitfields = Toggle::Default;
};

} // namespace clang::embedded_align

#endif
