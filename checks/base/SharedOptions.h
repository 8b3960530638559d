// The `embedded-align.*` options, which apply to every check.

#ifndef EMBEDDED_ALIGN_CHECKS_BASE_SHAREDOPTIONS_H
#define EMBEDDED_ALIGN_CHECKS_BASE_SHAREDOPTIONS_H

#include "checks/model/Settings.h"
#include "clang-tidy/ClangTidyCheck.h"

namespace clang::embedded_align {

/// Reads the options of the current file, and reports bad ones as errors.
Settings readSharedOptions(tidy::ClangTidyContext &Context);

/// Writes \p Values as `--dump-config` shows them.
void storeSharedOptions(const Settings &Values, tidy::ClangTidyContext &Context,
                        tidy::ClangTidyOptions::OptionMap &Out);

/// Reads the boolean option \p Name of \p Check, which is off by default, and
/// reports a bad value as an error.
bool readSwitch(tidy::ClangTidyContext &Context, StringRef Check,
                StringRef Name);

} // namespace clang::embedded_align

#endif
