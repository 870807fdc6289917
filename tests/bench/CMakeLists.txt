# The benchmarks. NAME.c becomes bench_NAME. If Jolt is there, NAME_jolt.cpp joins it and LOPE_WITH_JOLT is defined.

set(LOPE_JOLT_PREFIX "" CACHE PATH "Where Jolt Physics is installed, for the benchmarks to compare with")
if(LOPE_JOLT_PREFIX)
  enable_language(CXX)
  find_package(Jolt CONFIG PATHS ${LOPE_JOLT_PREFIX} NO_DEFAULT_PATH)
endif()
if(Jolt_FOUND)
  # The package switches these on by our build type, although its library was built without them.
  get_target_property(definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
  string(GENEX_STRIP "${definitions}" definitions)
  set_target_properties(Jolt::Jolt PROPERTIES INTERFACE_COMPILE_DEFINITIONS "${definitions};NDEBUG")
endif()

add_custom_target(lope_benchmarks)

function(lope_add_benchmark name peer)
  add_executable(bench_${name} ${ARGN})
  target_include_directories(bench_${name} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  add_dependencies(lope_benchmarks bench_${name})
  if(Jolt_FOUND AND EXISTS ${peer})
    # A library of its own, so that Jolt's instruction set applies to Jolt's side alone.
    add_library(bench_${name}_jolt STATIC ${peer})
    target_link_libraries(bench_${name}_jolt PRIVATE Jolt::Jolt lope_options)
    target_link_libraries(bench_${name} PRIVATE bench_${name}_jolt)
    target_compile_definitions(bench_${name} PRIVATE LOPE_WITH_JOLT)
  endif()
endfunction()

file(GLOB benchmarks CONFIGURE_DEPENDS *.c)
foreach(file IN LISTS benchmarks)
  get_filename_component(name ${file} NAME_WLE)
  lope_add_benchmark(${name} ${CMAKE_CURRENT_SOURCE_DIR}/${name}_jolt.cpp ${file})
  target_link_libraries(bench_${name} PRIVATE ${support} lope_unit)
endforeach()

# The main benchmark links the libraries as they ship.
file(GLOB sources CONFIGURE_DEPENDS wanderers/*.c)
file(GLOB example_levels CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/examples/levels/*.obj)
list(POP_FRONT example_levels example_level)
lope_add_benchmark(wanderers ${CMAKE_CURRENT_SOURCE_DIR}/wanderers/jolt_side.cpp ${sources})
target_link_libraries(bench_wanderers PRIVATE lope_options lope::import_static m)
target_compile_definitions(bench_wanderers PRIVATE EXAMPLE_LEVEL="${example_level}")
lope_add_test(bench wanderers bench_wanderers --alone --characters 20 --ticks 60 --repeats 1 --level ${example_level})
lope_add_test(bench soak bench_soak 1e5)

file(GLOB soak_sources CONFIGURE_DEPENDS collider_soak/*.c)
lope_add_benchmark(collider_soak "" ${soak_sources})
target_link_libraries(bench_collider_soak PRIVATE ${support} lope_unit)
lope_add_test(unit collider_soak bench_collider_soak 4e4)
lope_add_test(unit collider_soak_squeezed bench_collider_soak 8e4 7065) # a flat foot that is eased out of a tight gap

add_subdirectory(navigation)

# The same wanderers, in greater numbers and on larger levels.
list(FILTER sources EXCLUDE REGEX "/main\\.c$")
file(GLOB scale_sources CONFIGURE_DEPENDS scale/*.c)
add_executable(bench_scale ${scale_sources} ${sources})
add_dependencies(lope_benchmarks bench_scale)
target_include_directories(bench_scale PRIVATE ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/tests/unit)
target_link_libraries(bench_scale PRIVATE lope_options lope::import_static m)
target_compile_definitions(bench_scale PRIVATE EXAMPLE_LEVEL="${example_level}")

# And on terrain and grids.
lope_add_benchmark(colliders ${CMAKE_CURRENT_SOURCE_DIR}/wanderers/jolt_side.cpp colliders/main.c ${sources})
target_include_directories(bench_colliders PRIVATE ${PROJECT_SOURCE_DIR}/tests/unit)
target_link_libraries(bench_colliders PRIVATE lope_options lope::import_static m)
