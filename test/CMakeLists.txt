find_package(GTest QUIET)
embedded_align_require(GTest_FOUND
  "GoogleTest (-DBUILD_TESTING=OFF builds without it)" libgtest-dev)

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
add_subdirectory(unit)
