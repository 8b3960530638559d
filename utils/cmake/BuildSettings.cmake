# Compiler settings and output folders that all targets share.

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
# Installed programs must still find an LLVM that is outside the system's folders.
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)

separate_arguments(llvm_definitions NATIVE_COMMAND "${LLVM_DEFINITIONS}")
add_compile_options(${llvm_definitions} -fno-exceptions)
if(NOT LLVM_ENABLE_RTTI)
  add_compile_options(-fno-rtti)
endif()
include_directories("${PROJECT_SOURCE_DIR}")
include_directories(SYSTEM ${LLVM_INCLUDE_DIRS})

# Turns on the warnings that the product's own code is held to.
function(embedded_align_warnings target)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wno-unused-parameter
                         $<$<BOOL:${EMBEDDED_ALIGN_WERROR}>:-Werror>)
endfunction()
