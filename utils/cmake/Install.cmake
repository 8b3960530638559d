# What `cmake --install` copies. The parts find each other by relative paths, so
# the folders below the prefix are fixed, and the tree can be moved as a whole.

include(CMakePackageConfigHelpers)

install(TARGETS embedded-align embedded-align-clang-tidy embedded-align-clangd
        DESTINATION bin)
foreach(name Tidy Plugin Pass)
  install(TARGETS EmbeddedAlign${name} DESTINATION lib)
  install(TARGETS EmbeddedAlign${name}Real DESTINATION lib/embedded-align)
endforeach()
install(DIRECTORY "${PROJECT_BINARY_DIR}/libexec/" DESTINATION libexec)
install(DIRECTORY "${PROJECT_BINARY_DIR}/share/" DESTINATION share)
install(DIRECTORY docs/ DESTINATION share/doc/embedded-align
        PATTERN "*.in" EXCLUDE)

# The CMake package. Like the rest of share/, it works in the build folder too.
set(package "${PROJECT_BINARY_DIR}/share/cmake/EmbeddedAlign")
configure_file(utils/cmake/package/EmbeddedAlignConfig.cmake.in
               "${package}/EmbeddedAlignConfig.cmake" @ONLY)
foreach(file EmbeddedAlignCheck.cmake compile-and-check.sh)
  configure_file(utils/cmake/package/${file} "${package}/${file}" COPYONLY)
endforeach()
# The firmware's pointers are seldom as wide as those of the machine that builds it.
write_basic_package_version_file("${package}/EmbeddedAlignConfigVersion.cmake"
                                 COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)

# One manual page serves the three programs.
set(manual "${PROJECT_BINARY_DIR}/share/man/man1")
configure_file(docs/embedded-align.1.in embedded-align.1 @ONLY)
file(MAKE_DIRECTORY "${manual}")
file(ARCHIVE_CREATE OUTPUT "${manual}/embedded-align.1.gz" FORMAT raw
     COMPRESSION GZip COMPRESSION_LEVEL 9
     PATHS "${PROJECT_BINARY_DIR}/embedded-align.1")
foreach(host clang-tidy clangd)
  file(CREATE_LINK embedded-align.1.gz "${manual}/embedded-align-${host}.1.gz"
       SYMBOLIC)
endforeach()
