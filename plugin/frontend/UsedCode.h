// Leaves out the code that cannot be part of the object file. A vendor's
// headers define thousands of inline functions that a file never uses, and
// checking them all can double the time of the compile.

#ifndef EMBEDDED_ALIGN_PLUGIN_FRONTEND_USEDCODE_H
#define EMBEDDED_ALIGN_PLUGIN_FRONTEND_USEDCODE_H

#include <vector>

namespace clang {
class Decl;
} // namespace clang

namespace clang::embedded_align {

/// Takes out of \p Definitions the headers' inline functions that no other code
/// uses.
void dropUnusedCode(std::vector<const Decl *> &Definitions);

} // namespace clang::embedded_align

#endif
