# What is built on lope.h: the module for each host Lua, and the tool.

file(GLOB_RECURSE bind_sources CONFIGURE_DEPENDS src/bind/*.c)
file(GLOB_RECURSE cli_sources CONFIGURE_DEPENDS src/cli/*.c src/base/os_*.c)

# Adds lib/lua/VERSION/lope.so. It carries the whole library, and takes Lua's API from the host that loads it.
function(lope_add_module version headers)
  string(REPLACE "." "" digits ${version})
  set(module lope_module${digits})
  add_library(lope_bind${digits} OBJECT EXCLUDE_FROM_ALL ${bind_sources})
  target_include_directories(lope_bind${digits} SYSTEM PRIVATE ${headers})
  target_link_libraries(lope_bind${digits} PRIVATE lope_options)
  if(NOT LOPE_MODULES)
    return()
  endif()
  add_library(${module} MODULE)
  target_link_libraries(${module} PRIVATE lope_bind${digits} lope::import_static)
  set_target_properties(${module} PROPERTIES PREFIX "" OUTPUT_NAME lope
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/lua/${version})
  if(LOPE_ELF)
    target_link_options(${module} PRIVATE LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/module.map)
  elseif(APPLE)
    target_link_options(${module} PRIVATE LINKER:-undefined,dynamic_lookup LINKER:-exported_symbol,_luaopen_lope)
  endif()
  set(LOPE_MODULE_VERSIONS ${LOPE_MODULE_VERSIONS} ${version} PARENT_SCOPE)
endfunction()

if(LOPE_ROCK_LUA_INCLUDE_DIR)
  lope_add_module(rock ${LOPE_ROCK_LUA_INCLUDE_DIR})
  install(TARGETS lope_modulerock DESTINATION .)
  return()
endif()

if(bind_sources)
  lope_add_module(5.4 ${LOPE_LUA_HEADERS})
endif()

if(LOPE_MODULES AND bind_sources)
  # Lua 5.1's own headers come first: a module built with them loads in LuaJIT too, but not always the reverse.
  find_path(LOPE_LUA51_PREFIX NAMES lua5.1/lua.h lua51/lua.h lua-5.1/lua.h luajit-2.1/lua.h)
  find_path(LOPE_LUA51_INCLUDE_DIR lua.h NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH PATHS
    ${LOPE_LUA51_PREFIX}/lua5.1 ${LOPE_LUA51_PREFIX}/lua51 ${LOPE_LUA51_PREFIX}/lua-5.1 ${LOPE_LUA51_PREFIX}/luajit-2.1)
  if(LOPE_LUA51_INCLUDE_DIR)
    lope_add_module(5.1 ${LOPE_LUA51_INCLUDE_DIR})
  else()
    message(STATUS "lope: leaving out the module for LuaJIT and Lua 5.1: liblua5.1-0-dev was not found")
  endif()
endif()

if(LOPE_TOOL AND cli_sources AND bind_sources)
  add_executable(lope_tool ${cli_sources})
  lope_embed(lope_tool embedded_tool lua/commands/* lua/types/* app/* examples/*)
  target_link_libraries(lope_tool PRIVATE lope_options lope_bind54 lope::import_static lope_lua Threads::Threads)
  # It exports its own Lua, so that a script may load C modules.
  set_target_properties(lope_tool PROPERTIES OUTPUT_NAME lope ENABLE_EXPORTS ON)
endif()

# All that `cmake --install` takes: no tests and no examples.
add_custom_target(lope_product)
foreach(target IN ITEMS lope_static lope_shared lope_import_static lope_import_shared
        lope_module54 lope_module51 lope_tool)
  if(TARGET ${target})
    add_dependencies(lope_product ${target})
  endif()
endforeach()
