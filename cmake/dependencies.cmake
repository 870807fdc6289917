# Finds what lope builds on, apart from Lua.

find_path(LOPE_CGLM_INCLUDE_DIR cglm/struct/vec3.h)
if(NOT LOPE_CGLM_INCLUDE_DIR)
  message(FATAL_ERROR "lope needs cglm's headers: install libcglm-dev, or set LOPE_CGLM_INCLUDE_DIR")
endif()

set(THREADS_PREFER_PTHREAD_FLAG ON)
find_package(Threads REQUIRED)

# Looks for a dependency as the AUTO, ON or OFF option named `switch` asks.
# Sets <switch>_FOUND, <switch>_INCLUDE_DIR and <switch>_LIBRARIES.
function(lope_find_optional switch feature package)
  cmake_parse_arguments(PARSE_ARGV 3 arg "" "HEADER;SUBFOLDER" "LIBRARIES")
  set(${switch}_FOUND FALSE PARENT_SCOPE)
  if(NOT ${switch})
    return()
  endif()
  find_path(${switch}_INCLUDE_DIR ${arg_HEADER} PATH_SUFFIXES ${arg_SUBFOLDER})
  set(libraries)
  foreach(name IN LISTS arg_LIBRARIES)
    find_library(LOPE_${name}_LIBRARY ${name})
    list(APPEND libraries ${LOPE_${name}_LIBRARY})
  endforeach()
  if(${switch}_INCLUDE_DIR AND NOT libraries MATCHES "-NOTFOUND")
    set(${switch}_FOUND TRUE PARENT_SCOPE)
    set(${switch}_LIBRARIES ${libraries} PARENT_SCOPE)
  elseif(${switch} STREQUAL "AUTO")
    message(STATUS "lope: leaving out ${feature}: ${package} was not found")
  else()
    message(FATAL_ERROR "lope cannot build ${feature}: install ${package}, or set ${switch} to OFF")
  endif()
endfunction()

lope_find_optional(LOPE_NAVMESH "navigation" librecast-dev
  HEADER Recast.h SUBFOLDER recastnavigation LIBRARIES Recast)
if(DEFINED LOPE_ASSIMP AND LOPE_DRACO STREQUAL "AUTO") # the option's old name
  set(LOPE_DRACO ${LOPE_ASSIMP})
endif()
lope_find_optional(LOPE_DRACO "Draco levels" libdraco-dev HEADER draco/compression/decode.h LIBRARIES draco)
lope_find_optional(LOPE_MESHOPT "meshopt levels" libmeshoptimizer-dev HEADER meshoptimizer.h LIBRARIES meshoptimizer)

if(LOPE_NAVMESH_FOUND OR LOPE_DRACO_FOUND)
  enable_language(CXX)
  # Named outright, because a host that is written in C links without it.
  set(LOPE_CXX_RUNTIME ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
  list(FILTER LOPE_CXX_RUNTIME INCLUDE REGEX "^(std)?c\\+\\+$")
endif()
