// The phrases that several formats share.

#ifndef EMBEDDED_ALIGN_UTILS_REPORT_WORDING_H
#define EMBEDDED_ALIGN_UTILS_REPORT_WORDING_H

#include "utils/embedded-align/report/Report.h"

namespace clang::embedded_align::tool {

/// \p Text with control characters and bytes that are not UTF-8 spelled out, as
/// Clang does, so that it cannot steer a terminal or start a line.
std::string printable(StringRef Text);

/// Such as "1 file" or "2 files".
std::string counted(uint64_t Count, StringRef Noun);

/// Such as "+4", "-4" or "0".
std::string withSign(int64_t Number);

/// Such as "3 bytes", "5 bits" or "2 bytes and 1 bit".
std::string bitsInWords(uint64_t Bits);

/// "file:line:column", without the parts that are 0.
std::string placeInWords(StringRef File, unsigned Line, unsigned Column = 0);
std::string placeInWords(const Place &Where);

/// A symbol as the source spells it.
std::string demangled(StringRef Symbol);

/// Such as "2 files NOT analysed".
std::string summarize(ArrayRef<Failure> Failures);
std::string summarizeFindings(const Report &R);
/// Such as "40 findings (packed-volatile)".
std::string summarize(const Cause &Group);

/// Such as "12 bytes, aligned to 4, 3 bytes of padding".
std::string summarize(const StructLayout &Struct);
/// The offset of \p S, as "4" or, within a byte, as "4:3".
std::string offsetInWords(const Slot &S);
/// The member's name and type, or what kind of padding \p S is.
std::string slotInWords(const Slot &S);
/// Its container or its misalignment, if \p S has either.
std::string remarkOn(const Slot &S);
/// The smaller order, or why none is offered for a struct with padding.
std::string adviceOn(const StructLayout &Struct);

/// The column heading of the other build's sizes, such as "aligned".
StringRef otherBuildName(const SizeQuestion &Question);
std::string summarize(const SizeReport &Sizes);
std::string accessInWords(const SplitAccess &Access);
std::string indirectGlobalsInWords(const SymbolCost &Function);
/// The functions that \p R lists.
std::vector<const SymbolCost *> listedFunctions(const Report &R);

std::string summarize(const SizeDiff &Diff);

} // namespace clang::embedded_align::tool

#endif
