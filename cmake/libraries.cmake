# The libraries: the core (lope::lope) and the level reader (lope::import), each static and shared.

set(LOPE_KINDS static shared)
if(EMSCRIPTEN)
  set(LOPE_KINDS static)
endif()

# Adds an object library of the C files in folders of src/, and of their C++ files when `with_cxx` is true.
function(lope_add_objects name with_cxx)
  add_library(${name} OBJECT EXCLUDE_FROM_ALL)
  foreach(folder IN LISTS ARGN)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/${folder}/*.c src/${folder}/*.cpp)
    if(NOT with_cxx)
      list(FILTER sources INCLUDE REGEX "\\.c$")
    endif()
    target_sources(${name} PRIVATE ${sources})
  endforeach()
  target_link_libraries(${name} PRIVATE lope_options)
endfunction()

# Adds NAME_static and NAME_shared, both called libNAME, from object libraries.
function(lope_add_libraries name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "KEEP" "EXPORTS;OBJECTS;LINK")
  if(LOPE_ELF)
    lope_seal(${name}_sealed KEEP ${arg_KEEP} OBJECTS ${arg_OBJECTS})
    set(contents ${PROJECT_BINARY_DIR}/generated/${name}_sealed.o)
  else()
    list(TRANSFORM arg_OBJECTS REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE contents)
  endif()
  foreach(kind IN LISTS LOPE_KINDS)
    set(target ${name}_${kind})
    string(TOUPPER ${kind} type)
    add_library(${target} ${type} ${contents})
    if(LOPE_ELF)
      add_dependencies(${target} ${name}_sealed)
    endif()
    target_include_directories(${target} INTERFACE
      $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include> $<INSTALL_INTERFACE:include>)
    target_link_libraries(${target} PRIVATE ${arg_LINK})
    set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} LINKER_LANGUAGE C)
    if(NOT PROJECT_IS_TOP_LEVEL AND NOT LOPE_INSTALL)
      set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL TRUE) # a host builds only what it links
    endif()
  endforeach()
  if(WIN32)
    # It is liblope.dll with any compiler, since lope.dll is the Lua module.
    set_target_properties(${name}_shared PROPERTIES PREFIX lib IMPORT_PREFIX lib)
    lope_export_only(${name}_shared ${arg_EXPORTS})
  elseif(TARGET ${name}_shared)
    set_target_properties(${name}_shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
  endif()
  if(TARGET ${name}_shared)
    target_link_options(${name}_shared PRIVATE ${LOPE_DROP_UNUSED})
  endif()
endfunction()

# A host sees lope.h alone, so that src/base and the like cannot shadow its own folders.
configure_file(src/lope.h include/lope.h COPYONLY)

lope_add_objects(lope_base_objects FALSE base)
file(GLOB core_folders CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/src src/*)
list(REMOVE_ITEM core_folders lope.h base import bind cli)
lope_add_objects(lope_core_objects ${LOPE_NAVMESH_FOUND} ${core_folders})
lope_embed(lope_core_objects embedded_core lua/lope/*.lua rules/*.lua)
target_link_libraries(lope_core_objects PRIVATE lope_private_lua_headers)
if(LOPE_SANITIZE MATCHES "fuzzer")
  # Tracing comparisons would take half of a fuzzer's time. Only the importers have magic numbers for it to find.
  target_compile_options(lope_base_objects PRIVATE -fno-sanitize-coverage=trace-cmp)
  target_compile_options(lope_core_objects PRIVATE -fno-sanitize-coverage=trace-cmp)
endif()
if(LOPE_USE_LTO)
  target_compile_options(lope_base_objects PRIVATE -flto)
  target_compile_options(lope_core_objects PRIVATE $<$<COMPILE_LANGUAGE:C>:-flto> -fno-semantic-interposition)
  # Only what an ordinary tick runs is worth the size that -O3 takes.
  target_compile_options(lope_core_objects PRIVATE $<$<CONFIG:Release>:-O2>)
  set(tick_sources
    solver/air solver/contact solver/crowd solver/ground solver/move solver/nearby solver/open solver/page
    solver/planes solver/region solver/settle solver/sole solver/walk
    motor/contacts motor/motor motor/surroundings motor/sweep motor/velocity motor/walk
    character/body character/gaits character/input character/states character/stats character/tags character/timers
    collide/collider collide/face collide/pose collide/shapes/box collide/shapes/grid collide/shapes/heightfield
    collide/shapes/round collide/shapes/shape
    world/characters world/workers api/characters)
  list(TRANSFORM tick_sources REPLACE ".+" "src/\\0.c")
  # A tick is hundreds of short calls, and loops too short to gain from vectors. These make it a tenth faster.
  set_property(SOURCE ${tick_sources} APPEND PROPERTY COMPILE_OPTIONS -O3 -fno-tree-vectorize -fno-store-merging
    --param=max-inline-insns-auto=160 --param=max-inline-insns-single=600 --param=inline-unit-growth=200
    --param=large-stack-frame=4096 --param=large-function-insns=10000)
  set_property(SOURCE src/collide/shapes/mesh_tree.c APPEND PROPERTY COMPILE_OPTIONS -O3)
endif()

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS src/lope.h)
lope_public_names(core_names lope_)
lope_public_names(import_names lope_level_)
list(REMOVE_ITEM core_names ${import_names})

set(LOPE_CORE_OBJECTS lope_base_objects lope_core_objects lope_private_lua)
lope_use_optional(CORE lope_core_objects LOPE_NAVMESH)
lope_add_libraries(lope KEEP "lope_*" EXPORTS ${core_names} OBJECTS ${LOPE_CORE_OBJECTS} LINK ${LOPE_CORE_LINK})

lope_add_objects(lope_import_objects ${LOPE_DRACO_FOUND} import)
set(LOPE_IMPORT_OBJECTS lope_import_objects)
lope_use_optional(IMPORT lope_import_objects LOPE_DRACO LOPE_MESHOPT LOPE_EXPAT LOPE_ZLIB LOPE_ZSTD)
lope_add_libraries(lope_import KEEP "lope_level_*" EXPORTS ${import_names}
  OBJECTS lope_base_objects ${LOPE_IMPORT_OBJECTS} LINK ${LOPE_IMPORT_LINK})

foreach(kind IN LISTS LOPE_KINDS)
  target_link_libraries(lope_import_${kind} INTERFACE lope_${kind})
  set_target_properties(lope_${kind} PROPERTIES EXPORT_NAME ${kind})
  set_target_properties(lope_import_${kind} PROPERTIES EXPORT_NAME import_${kind})
  add_library(lope::${kind} ALIAS lope_${kind})
  add_library(lope::import_${kind} ALIAS lope_import_${kind})
endforeach()

set(LOPE_DEFAULT_KIND static)
if(BUILD_SHARED_LIBS AND TARGET lope_shared)
  set(LOPE_DEFAULT_KIND shared)
endif()
add_library(lope::lope ALIAS lope_${LOPE_DEFAULT_KIND})
add_library(lope::import ALIAS lope_import_${LOPE_DEFAULT_KIND})
