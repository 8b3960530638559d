cmake_minimum_required(VERSION 3.20)
project(Firmware C CXX ASM)

add_library(firmware STATIC uart.c clean.c start.S)
find_package(EmbeddedAlign 0.1 REQUIRED NO_CMAKE_FIND_ROOT_PATH)
embedded_align_check(firmware ${ARGUMENTS})
target_sources(firmware PRIVATE timer.cpp)
set_property(TARGET firmware PROPERTY C_COMPILER_LAUNCHER ${LAUNCHER})

add_library(vendor STATIC vendor.c)
