# Resolving and rebuilding, beside Detour's own queries.
find_library(LOPE_Detour_LIBRARY Detour)
if(LOPE_NAVMESH_FOUND AND LOPE_Detour_LIBRARY)
  add_executable(bench_navigation main.c detour_side.cpp)
  target_include_directories(bench_navigation SYSTEM PRIVATE ${LOPE_NAVMESH_INCLUDE_DIR})
  target_link_libraries(bench_navigation PRIVATE lope_options lope::import_static ${LOPE_NAVMESH_LIBRARIES}
    ${LOPE_Detour_LIBRARY} m)
  add_dependencies(lope_benchmarks bench_navigation)
endif()
