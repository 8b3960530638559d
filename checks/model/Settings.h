// What the user tells the model about the build and the device.

#ifndef EMBEDDED_ALIGN_CHECKS_MODEL_SETTINGS_H
#define EMBEDDED_ALIGN_CHECKS_MODEL_SETTINGS_H

namespace clang::embedded_align {

/// The compiler whose code a finding speaks of.
enum class Compiler { Any, Clang, Gcc };

/// A certain fault happens on some path. A possible one has evidence for it,
/// and nothing that rules it out.
enum class Certainty { Possible, Certain };

struct Settings {
  Compiler BuiltWith = Compiler::Any;
  Certainty MinimumCertainty = Certainty::Possible;
  /// Judge every core as one that faults on any unaligned access.
  bool StrictAlignment = false;
};

} // namespace clang::embedded_align

#endif
