// Generates C programs that compute addresses in many ways and pass each to
// `probe`. They never access memory through them.

#ifndef EMBEDDED_ALIGN_TEST_UNIT_POINTERPROGRAM_H
#define EMBEDDED_ALIGN_TEST_UNIT_POINTERPROGRAM_H

#include <string>

/// A file that defines `void entry(unsigned char *, unsigned long, int which)`,
/// which runs one of \p Count programs, and calls
/// `void probe(int site, const void *)`.
std::string pointerPrograms(unsigned Seed, unsigned Count);

#endif
