# find_package(lope) gives lope::lope and lope::import, which are static unless BUILD_SHARED_LIBS is on.
# To choose outright, link lope::static or lope::shared, and lope::import_static or lope::import_shared.

include("${CMAKE_CURRENT_LIST_DIR}/lope-targets.cmake")

if(NOT TARGET lope::lope)
  if(BUILD_SHARED_LIBS AND TARGET lope::shared)
    add_library(lope::lope ALIAS lope::shared)
    add_library(lope::import ALIAS lope::import_shared)
  else()
    add_library(lope::lope ALIAS lope::static)
    add_library(lope::import ALIAS lope::import_static)
  endif()
endif()
