cmake_minimum_required(VERSION 3.25)
project(EmbeddedAlign VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "alignment and access-width checks for firmware")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
option(EMBEDDED_ALIGN_WERROR "Treat warnings in the product as errors" OFF)
option(BUILD_TESTING "Build the tests" ON)

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/utils/cmake")
include(Dependencies)
include(BuildSettings)

add_subdirectory(checks)
add_subdirectory(plugin/frontend)
add_subdirectory(plugin/pass)
add_subdirectory(plugin/loader)
add_subdirectory(utils/hosts)
add_subdirectory(utils/embedded-align)
if(BUILD_TESTING)
  add_subdirectory(test)
endif()
