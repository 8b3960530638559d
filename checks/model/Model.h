// The facts about one translation unit, computed on demand and shared by all
// checks.

#ifndef EMBEDDED_ALIGN_CHECKS_MODEL_MODEL_H
#define EMBEDDED_ALIGN_CHECKS_MODEL_MODEL_H

#include "checks/model/Settings.h"
#include "llvm/ADT/DenseMap.h"
#include <map>
#include <memory>

namespace clang {
class ASTContext;
class Preprocessor;
} // namespace clang

namespace clang::embedded_align {

class Model {
public:
  Model(ASTContext &Context, Preprocessor &PP, const Settings &Options)
      : Context(Context), PP(PP), Options(Options) {}

  ASTContext &context() const { return Context; }
  Preprocessor &preprocessor() const { return PP; }
  const Settings &settings() const { return Options; }

  /// This unit's instance of \p Part, built from the model on first use.
  template <typename Part> Part &get() {
    static char Key;
    if (auto Found = Parts.find(&Key); Found != Parts.end())
      return *static_cast<Part *>(Found->second.get());
    // A part's constructor may ask for other parts, so it runs first.
    auto Built = std::make_shared<Part>(*this);
    Parts[&Key] = Built;
    return *Built;
  }

  /// What \p Facts, which are built from a declaration and the model, say of
  /// \p D. They are built once.
  template <typename Facts, typename DeclType>
  const Facts &about(const DeclType &D) {
    auto &Known = get<Table<Facts>>().Rows;
    return Known.try_emplace(&D, D, *this).first->second;
  }

private:
  template <typename Facts> struct Table {
    explicit Table(Model &) {}
    std::map<const void *, Facts> Rows;
  };

  ASTContext &Context;
  Preprocessor &PP;
  const Settings &Options;
  llvm::SmallDenseMap<const void *, std::shared_ptr<void>, 16> Parts;
};

} // namespace clang::embedded_align

#endif
