# The Debian package, which `cpack` makes in the build folder.

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME embedded-align)
set(CPACK_PACKAGE_CONTACT
    "Embeddedalign maintainers <maintainers@users.noreply.embeddedalign.example>"
    CACHE STRING "The maintainer that the Debian package names")
set(CPACK_PACKAGE_DESCRIPTION
"Finds the register accesses that a compiler splits or narrows, and the pointers
that are less aligned than their type, and measures what packing costs. The
checks run as a command, in clang-tidy, in clangd and as a Clang plugin.

The plugins in this package load into LLVM ${llvm}.")
set(CPACK_STRIP_FILES ON)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_RELEASE llvm${llvm})
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# The scan of the binaries misses these. We read Clang's own headers, the
# databases that we write name its driver, and libLLVM is reached by a link.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "clang-${llvm}, libclang-common-${llvm}-dev, libllvm${llvm}")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "clang-tidy-${llvm}, cmake")

include(CPack)
