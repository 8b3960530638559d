# Adds lib/libEmbeddedAlign<name>.so, the loader of the target
# EmbeddedAlign<name>Real, which goes to lib/embedded-align/<name>.so.
function(embedded_align_loader name)
  set(loader EmbeddedAlign${name})
  set(real ${loader}Real)
  set_target_properties(${real} PROPERTIES PREFIX "" OUTPUT_NAME ${name}
    LIBRARY_OUTPUT_DIRECTORY "${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/embedded-align")

  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${name}")
  set(script "${CMAKE_CURRENT_SOURCE_DIR}/DescribeLibrary.cmake")
  add_custom_command(OUTPUT "${folder}/RealLibrary.h"
    COMMAND "${CMAKE_COMMAND}" "-DLIBRARY=$<TARGET_FILE:${real}>"
            "-DHEADER=${folder}/RealLibrary.h" -P "${script}"
    DEPENDS ${real} "${script}" VERBATIM)

  add_library(${loader} MODULE Loader.cpp "${folder}/RealLibrary.h" ${ARGN})
  embedded_align_warnings(${loader})
  target_include_directories(${loader} PRIVATE "${folder}")
  target_link_libraries(${loader} PRIVATE ${CMAKE_DL_LIBS})
  # Proves that the loader needs nothing from its host.
  target_link_options(${loader} PRIVATE LINKER:--no-undefined)
  set_target_properties(${loader} PROPERTIES CXX_VISIBILITY_PRESET hidden)
endfunction()

embedded_align_loader(Tidy)
embedded_align_loader(Plugin)
embedded_align_loader(Pass PassEntry.cpp)
