# How lope's own code is compiled. Nothing here reaches a host's code.

set(CMAKE_C_STANDARD 17)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
# Sealing needs machine code, so lope does its own link-time optimisation, whatever the host's project does.
set(CMAKE_INTERPROCEDURAL_OPTIMIZATION OFF)

# These come after a host's CMAKE_C_FLAGS, so that its -ffast-math cannot cost a tick its determinism.
if(MSVC)
  add_compile_options("$<$<COMPILE_LANGUAGE:C,CXX>:/fp:precise;/utf-8>" $<$<COMPILE_LANGUAGE:C>:/experimental:c11atomics>)
  add_compile_definitions(_CRT_SECURE_NO_WARNINGS $<$<COMPILE_LANGUAGE:C>:max_align_t=double>) # its C lacks the type
else()
  set(LOPE_FLOAT_FLAGS -ffp-contract=off -fno-fast-math -fno-math-errno)
  if(CMAKE_SIZEOF_VOID_P EQUAL 4 AND CMAKE_SYSTEM_PROCESSOR MATCHES "86" AND NOT EMSCRIPTEN)
    list(APPEND LOPE_FLOAT_FLAGS -msse2 -mfpmath=sse)
  endif()
  add_compile_options("$<$<COMPILE_LANGUAGE:C,CXX>:${LOPE_FLOAT_FLAGS};$<$<CONFIG:>:-O2>>")
endif()

if(EMSCRIPTEN)
  # With atomics, the same libraries serve a host that has threads and one that has none.
  add_compile_options(-matomics -mbulk-memory $<$<COMPILE_LANGUAGE:CXX>:-fexceptions>)
endif()

# GCC clears a struct of a hundred bytes with `rep stos`, which takes several times as long as a call to memset.
if(CMAKE_C_COMPILER_ID STREQUAL "GNU" AND CMAKE_SYSTEM_PROCESSOR MATCHES "86|AMD64")
  # A debug build goes without, as clang-tidy reads its commands and does not know the option.
  add_compile_options($<$<AND:$<COMPILE_LANGUAGE:C>,$<NOT:$<CONFIG:Debug>>>:-mstringop-strategy=libcall>)
endif()

if(LOPE_SANITIZE)
  add_compile_options(-fsanitize=${LOPE_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  if(LOPE_SANITIZE MATCHES "undefined")
    add_compile_options(-fsanitize=float-cast-overflow)
  endif()
  add_link_options(-fsanitize=${LOPE_SANITIZE})
endif()

add_library(lope_warnings INTERFACE)
if(NOT MSVC)
  set(warnings -Wall -Wextra -Wpedantic -Wshadow -Wvla -Wformat-security -Wno-missing-field-initializers
    $<$<BOOL:${LOPE_WERROR}>:-Werror>)
  target_compile_options(lope_warnings INTERFACE "$<$<COMPILE_LANGUAGE:C,CXX>:${warnings}>"
    "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>")
endif()
if(CMAKE_C_COMPILER_ID STREQUAL "Clang" AND CMAKE_C_COMPILER_VERSION VERSION_GREATER_EQUAL 14)
  # The solver joins tests with & on purpose, to spare branches that cannot be predicted.
  target_compile_options(lope_warnings INTERFACE -Wno-bitwise-instead-of-logical)
endif()

add_library(lope_includes INTERFACE)
target_include_directories(lope_includes INTERFACE ${PROJECT_SOURCE_DIR}/src)

# For all of lope's code that includes from src/.
add_library(lope_options INTERFACE)
target_link_libraries(lope_options INTERFACE lope_warnings lope_includes)
target_compile_definitions(lope_options INTERFACE CGLM_ALL_UNALIGNED)

set(LOPE_ELF FALSE)
if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF" AND NOT EMSCRIPTEN)
  set(LOPE_ELF TRUE)
endif()

set(LOPE_USE_LTO FALSE)
if(LOPE_LTO AND LOPE_ELF AND CMAKE_C_COMPILER_ID STREQUAL "GNU" AND NOT LOPE_SANITIZE
   AND NOT CMAKE_BUILD_TYPE STREQUAL "Debug")
  set(LOPE_USE_LTO TRUE)
endif()

# For the linker, so that a binary leaves out the parts of a bundled library that it never calls.
if(LOPE_ELF OR MINGW)
  set(LOPE_DROP_UNUSED LINKER:--gc-sections)
elseif(APPLE)
  set(LOPE_DROP_UNUSED LINKER:-dead_strip)
endif()
