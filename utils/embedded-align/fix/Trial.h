// Compiles one file with and without some edits, to see what they would harm.

#ifndef EMBEDDED_ALIGN_UTILS_FIX_TRIAL_H
#define EMBEDDED_ALIGN_UTILS_FIX_TRIAL_H

#include "utils/embedded-align/fix/Draft.h"
#include "utils/embedded-align/layout/StructLayout.h"
#include "utils/embedded-align/project/Project.h"

namespace clang::embedded_align::tool {

class Trial {
public:
  /// It is an error if \p U does not compile as it is.
  static Expected<Trial> start(const Unit &U);

  /// The first harm that \p Edited does to the file: an error, a change in a
  /// struct's layout, or a new finding.
  Error judge(const Draft &Edited);

private:
  /// A file, a line from before the edits, and a struct's or a check's name.
  using Key = std::tuple<std::string, unsigned, std::string>;
  using Layouts = std::map<Key, std::vector<StructLayout>>;
  using Findings = std::map<Key, std::vector<StoredFinding>>;

  explicit Trial(const Unit &U) : File(U.File), Config(*U.Config) {}

  Expected<Layouts> layOut(const Draft &Edited) const;
  Expected<Findings> check(const Draft &Edited) const;
  Error compareLayouts(const Draft &Edited) const;
  Error compareFindings(const Draft &Edited);

  std::string File;
  Configuration Config;
  Layouts OldLayouts;
  /// Only sought if the edits leave some finding.
  std::optional<Findings> OldFindings;
};

} // namespace clang::embedded_align::tool

#endif
