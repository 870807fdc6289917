# The tests and benchmarks. A new file in unit/, scenarios/, system/ or bench/ is picked up by the next build.

get_filename_component(shared_folder ${PROJECT_SOURCE_DIR}/../shared ABSOLUTE)
if(DEFINED ENV{LOPE_SHARED})
  set(shared_folder $ENV{LOPE_SHARED})
endif()
set(LOPE_SHARED ${shared_folder} CACHE PATH "Sample levels and cases; the tests that use them skip without it")

# A program that is not ours (lua, luajit, love) must preload the sanitizer's runtime to load a sanitized module.
set(preload "")
if(LOPE_SANITIZE MATCHES "address")
  execute_process(COMMAND ${CMAKE_C_COMPILER} -print-file-name=libasan.so
    OUTPUT_VARIABLE preload OUTPUT_STRIP_TRAILING_WHITESPACE)
endif()
set(LOPE_TEST_ENVIRONMENT LOPE_BUILD_DIR=${PROJECT_BINARY_DIR} LOPE_SHARED=${LOPE_SHARED}
  LOPE_SANITIZE=${LOPE_SANITIZE} LOPE_PRELOAD=${preload} CACHE INTERNAL "")

# All that `./run test` builds. The slow tests get the target `all`.
add_custom_target(lope_quick_tests)
add_dependencies(lope_quick_tests lope_product)

# Adds the test GROUP/NAME, which runs a command from the root of the repository. Exit code 77 means skipped.
function(lope_add_test group name)
  add_test(NAME ${group}/${name} COMMAND ${ARGN} WORKING_DIRECTORY ${lope_SOURCE_DIR})
  if(group MATCHES "^(system|packaging|cross|fuzz|bench)$")
    set(labels ${group} slow)
  else()
    set(labels ${group} quick)
    if(TARGET ${ARGV2})
      add_dependencies(lope_quick_tests ${ARGV2})
    endif()
  endif()
  if(name MATCHES "^net")
    list(APPEND labels net)
  endif()
  set_tests_properties(${group}/${name} PROPERTIES
    LABELS "${labels}" ENVIRONMENT "${LOPE_TEST_ENVIRONMENT}" SKIP_RETURN_CODE 77 TIMEOUT 600)
  if(group STREQUAL "cross") # the longest, which ctest then starts first
    set_tests_properties(${group}/${name} PROPERTIES TIMEOUT 3600 COST 100)
  endif()
endfunction()

# Both libraries with nothing hidden, so that a test can reach their internals.
list(TRANSFORM LOPE_IMPORT_OBJECTS REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE import_objects)
list(TRANSFORM LOPE_CORE_OBJECTS REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE core_objects)
add_library(lope_unsealed STATIC ${import_objects})
if(LOPE_USE_LTO)
  target_sources(lope_unsealed PRIVATE ${PROJECT_BINARY_DIR}/generated/lope_sealed.open.o)
  set_source_files_properties(${PROJECT_BINARY_DIR}/generated/lope_sealed.open.o PROPERTIES GENERATED TRUE)
  add_dependencies(lope_unsealed lope_sealed)
else()
  target_sources(lope_unsealed PRIVATE ${core_objects})
endif()
target_link_libraries(lope_unsealed PUBLIC lope_options lope_private_lua_headers ${LOPE_CORE_LINK} ${LOPE_IMPORT_LINK})
set_target_properties(lope_unsealed PROPERTIES LINKER_LANGUAGE C ARCHIVE_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

add_library(lope_unit INTERFACE)
target_include_directories(lope_unit INTERFACE unit)
target_include_directories(lope_unit SYSTEM INTERFACE ${LOPE_TESTS_INCLUDE_DIR} ${LOPE_IMPORT_HEADERS})
target_link_libraries(lope_unit INTERFACE lope_unsealed ${LOPE_TESTS_LIBRARIES})
file(GLOB support_sources CONFIGURE_DEPENDS unit/support/*.c)
if(LOPE_DRACO_FOUND)
  list(APPEND support_sources unit/support/draco_encoder.cpp)
endif()
set(support)
if(support_sources)
  add_library(lope_unit_support STATIC ${support_sources})
  target_link_libraries(lope_unit_support PRIVATE lope_unit)
  set(support lope_unit_support)
endif()

file(GLOB unit_tests CONFIGURE_DEPENDS unit/*.c)
foreach(file IN LISTS unit_tests)
  get_filename_component(name ${file} NAME_WLE)
  add_executable(unit_${name} ${file})
  target_link_libraries(unit_${name} PRIVATE ${support} lope_unit)
  lope_add_test(unit ${name} unit_${name})
endforeach()

if(TARGET lope_tool)
  add_custom_target(lope_thread_tests)
  add_dependencies(lope_thread_tests unit_threads lope_tool)

  file(GLOB scenarios CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} scenarios/*.lua)
  foreach(file IN LISTS scenarios)
    get_filename_component(name ${file} NAME_WLE)
    lope_add_test(scenarios ${name} lope_tool run ${file})
  endforeach()

  file(GLOB scripts CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} system/*.sh packaging/*.sh cross/*.sh)
  if(LOPE_SANITIZE)
    list(FILTER scripts EXCLUDE REGEX "^tests/(packaging|cross)/")
  endif()
  foreach(file IN LISTS scripts)
    string(REGEX MATCH "^tests/([a-z]+)/(.+)\\.sh$" parts ${file})
    lope_add_test(${CMAKE_MATCH_1} ${CMAKE_MATCH_2} bash ${file})
  endforeach()
endif()

add_subdirectory(bench)
add_subdirectory(compat)

file(GLOB fuzzers CONFIGURE_DEPENDS fuzz/CMakeLists.txt)
if(fuzzers)
  add_subdirectory(fuzz)
endif()
