# Resolving and rebuilding, beside the queries of the system's Detour.
find_path(LOPE_DETOUR_INCLUDE_DIR DetourNavMeshQuery.h PATH_SUFFIXES recastnavigation)
find_library(LOPE_Detour_LIBRARY Detour)
find_library(LOPE_Recast_LIBRARY Recast)
if(LOPE_NAVMESH_FOUND AND LOPE_Detour_LIBRARY)
  add_executable(bench_navigation main.c detour_side.cpp)
  target_include_directories(bench_navigation SYSTEM PRIVATE ${LOPE_DETOUR_INCLUDE_DIR})
  target_link_libraries(bench_navigation PRIVATE lope_options lope::import_static ${LOPE_Recast_LIBRARY}
    ${LOPE_Detour_LIBRARY} m)
  add_dependencies(lope_benchmarks bench_navigation)
endif()
