cmake_minimum_required(VERSION 3.21)
project(jounce LANGUAGES CXX)

option(JOUNCE_WERROR "Treat compiler warnings as errors" OFF)
set(JOUNCE_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined or thread")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)
find_package(Threads REQUIRED)

# Every build must give the same bits, so there is no fast-math and no fused multiply-add.
add_library(options INTERFACE)
target_include_directories(options INTERFACE native)
if(MSVC)
  if(MSVC_VERSION LESS 1930)  # Older ones fuse even under /fp:precise.
    message(FATAL_ERROR "Jounce needs Visual Studio 2022 or newer.")
  endif()
  target_compile_options(options INTERFACE
    /fp:precise $<$<CXX_COMPILER_ID:Clang>:/clang:-ffp-contract=off>
    /utf-8 /permissive- /bigobj /W3 $<$<BOOL:${JOUNCE_WERROR}>:/WX>)
else()
  target_compile_options(options INTERFACE
    -ffp-contract=off -fno-math-errno -Wall -Wextra -Wshadow $<$<BOOL:${JOUNCE_WERROR}>:-Werror>)
endif()
if(JOUNCE_SANITIZE)
  target_compile_options(options INTERFACE
    -fsanitize=${JOUNCE_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer -g1 -O1
    -fno-sanitize-address-use-after-scope -DJOUNCE_SANITIZED)
  target_link_options(options INTERFACE -fsanitize=${JOUNCE_SANITIZE})
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS native/*.cpp)
list(FILTER sources EXCLUDE REGEX "native/page/[a-z_]+\\.cpp$")  # Only the WebAssembly build has these.
nanobind_add_module(_core NOMINSIZE NOSTRIP NB_SUPPRESS_WARNINGS ${sources})
target_link_libraries(_core PRIVATE options Threads::Threads)

# Files named *_lanes.cpp are compiled a second time for AVX2; base/lanes.hpp explains the scheme.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$" AND NOT CMAKE_OSX_ARCHITECTURES MATCHES "arm64")
  file(GLOB_RECURSE kernels CONFIGURE_DEPENDS native/*_lanes.cpp)
  if(kernels)
    add_library(avx2 STATIC ${kernels})
    target_link_libraries(avx2 PRIVATE options)
    target_compile_definitions(avx2 PRIVATE JOUNCE_AVX2_PASS PUBLIC JOUNCE_HAS_AVX2)
    target_compile_options(avx2 PRIVATE $<IF:$<BOOL:${MSVC}>,/arch:AVX2,-mavx2>)
    target_link_libraries(_core PRIVATE avx2)
  endif()
endif()

install(TARGETS _core LIBRARY DESTINATION jounce)
