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
set(LOPE_FLOAT_FLAGS -ffp-contract=off -fno-fast-math -fno-math-errno)
if(CMAKE_SIZEOF_VOID_P EQUAL 4 AND CMAKE_SYSTEM_PROCESSOR MATCHES "86")
  list(APPEND LOPE_FLOAT_FLAGS -msse2 -mfpmath=sse)
endif()
add_compile_options(${LOPE_FLOAT_FLAGS} $<$<CONFIG:>:-O2>)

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
target_compile_options(lope_warnings INTERFACE
  -Wall -Wextra -Wpedantic -Wshadow -Wvla -Wformat-security -Wno-missing-field-initializers
  "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>"
  $<$<BOOL:${LOPE_WERROR}>:-Werror>)
if(CMAKE_C_COMPILER_ID STREQUAL "Clang" AND CMAKE_C_COMPILER_VERSION VERSION_GREATER_EQUAL 14)
  # The solver joins tests with & on purpose, to spare branches that cannot be predicted.
  target_compile_options(lope_warnings INTERFACE -Wno-bitwise-instead-of-logical)
endif()

add_library(lope_includes INTERFACE)
target_include_directories(lope_includes INTERFACE ${PROJECT_SOURCE_DIR}/src)
target_include_directories(lope_includes SYSTEM INTERFACE ${LOPE_CGLM_INCLUDE_DIR})

# For all of lope's code that includes from src/.
add_library(lope_options INTERFACE)
target_link_libraries(lope_options INTERFACE lope_warnings lope_includes)
target_compile_definitions(lope_options INTERFACE CGLM_ALL_UNALIGNED
  $<$<BOOL:${LOPE_NAVMESH_FOUND}>:LOPE_WITH_NAVMESH> $<$<BOOL:${LOPE_DRACO_FOUND}>:LOPE_WITH_DRACO>
  $<$<BOOL:${LOPE_MESHOPT_FOUND}>:LOPE_WITH_MESHOPT>)

set(LOPE_ELF FALSE)
if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
  set(LOPE_ELF TRUE)
endif()

set(LOPE_USE_LTO FALSE)
if(LOPE_LTO AND LOPE_ELF AND CMAKE_C_COMPILER_ID STREQUAL "GNU" AND NOT LOPE_SANITIZE
   AND NOT CMAKE_BUILD_TYPE STREQUAL "Debug")
  set(LOPE_USE_LTO TRUE)
endif()
