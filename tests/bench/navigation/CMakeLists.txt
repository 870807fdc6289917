# Resolving and rebuilding, beside Detour's own queries.
if(LOPE_NAVMESH_FOUND)
  add_executable(bench_navigation main.c detour_side.cpp)
  target_include_directories(bench_navigation SYSTEM PRIVATE ${LOPE_NAVMESH_INCLUDE_DIR})
  target_link_libraries(bench_navigation PRIVATE lope_options lope::import_static ${LOPE_NAVMESH_LIBRARIES} m)
  add_dependencies(lope_benchmarks bench_navigation)
endif()
