// What an image's DWARF says of its code.
//
// A linker leaves the entries of the functions that it drops, with address 0.
// Flash starts there on most chips, so they lie over real code, and a plain
// look-up by address can name one of them. Here they are sorted out first.

#ifndef EMBEDDED_ALIGN_UTILS_IMAGE_DEBUGINFO_H
#define EMBEDDED_ALIGN_UTILS_IMAGE_DEBUGINFO_H

#include "utils/embedded-align/image/Image.h"
#include "llvm/DebugInfo/DWARF/DWARFDie.h"

namespace clang::embedded_align::tool {

/// A function, and the place in it that has the code or the inlined call.
struct CodeFrame {
  std::string Function, File;
  unsigned Line = 0, Column = 0;
};

class DebugInfo {
public:
  /// An image without DWARF has one that is empty.
  static Expected<std::unique_ptr<DebugInfo>> read(const Image &Elf);
  ~DebugInfo();

  /// The code from Begin up to End comes from this line.
  struct Row {
    uint64_t Begin, End;
    /// For `pathOf`.
    unsigned File;
    unsigned Line, Column;
  };
  struct Function {
    llvm::DWARFDie Entry;
    uint64_t Begin, End;
    /// The name of its symbol, and where it is defined.
    StringRef Name;
    unsigned File, Line;
  };

  ArrayRef<Function> functions() const { return Functions; }
  /// The rows for lines \p First to \p Last of the file at \p Path.
  ArrayRef<Row> rowsOf(StringRef Path, unsigned First, unsigned Last) const;
  /// The inlining chain at \p Address, the innermost first.
  std::vector<CodeFrame> framesAt(uint64_t Address) const;

  /// Whether \p Path is the source file of one of the image's units.
  bool compiles(StringRef Path) const;
  /// Whether the compiler has recorded a checksum that \p Path does not have.
  bool hasChanged(StringRef Path) const;

  StringRef pathOf(unsigned File) const { return Files[File].Path; }
  /// Takes each file that is not on this machine to be the one of \p Local
  /// whose path ends most like its own.
  void relocate(ArrayRef<StringRef> Local);

private:
  struct SourceFile {
    std::string Path;
    bool IsUnit = false;
    /// In hexadecimal; empty if the compiler has recorded none.
    std::string Checksum = {};
  };

  DebugInfo();
  unsigned positionOf(StringRef Path);
  unsigned fileIn(llvm::DWARFUnit &Unit, uint64_t Index);
  void readFunctions(llvm::DWARFUnit &Unit, const Image &Elf);
  void readRows(llvm::DWARFUnit &Unit, ArrayRef<Function> Own,
                const Image &Elf);
  void sortRows();

  std::unique_ptr<llvm::DWARFContext> Context;
  /// The first error that the reader has met.
  std::string Damage;
  std::vector<SourceFile> Files;
  llvm::StringMap<unsigned> Positions;
  std::map<std::pair<const llvm::DWARFUnit *, uint64_t>, unsigned> UnitFiles;
  std::vector<Function> Functions;
  /// By path, and then by line.
  std::vector<Row> Rows;
};

} // namespace clang::embedded_align::tool

#endif
