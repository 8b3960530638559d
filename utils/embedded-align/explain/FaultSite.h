// Tells what an image alone says of a fault.

#ifndef EMBEDDED_ALIGN_UTILS_EXPLAIN_FAULTSITE_H
#define EMBEDDED_ALIGN_UTILS_EXPLAIN_FAULTSITE_H

#include "utils/embedded-align/explain/Question.h"
#include "utils/embedded-align/image/Firmware.h"
#include "utils/embedded-align/options/CommandLine.h"

namespace clang::embedded_align::tool {

/// Writes the fault's kind, its instruction and its line. Returns what is left
/// to ask of the sources, or nothing if the fault is not one of alignment. An
/// error says what the image lacks for more.
Expected<std::optional<Question>>
describeFault(const Incident &Fault, const Firmware &Linked, raw_ostream &OS);

} // namespace clang::embedded_align::tool

#endif
