# What is built on lope.h: the module for each host Lua, and the tool.

file(GLOB_RECURSE bind_sources CONFIGURE_DEPENDS src/bind/*.c)
file(GLOB_RECURSE cli_sources CONFIGURE_DEPENDS src/cli/*.c src/base/os_*.c)

# The 2D view, which every module carries.
add_library(lope_host_lua OBJECT EXCLUDE_FROM_ALL)
lope_embed(lope_host_lua embedded_host lua/host/*.lua)
target_link_libraries(lope_host_lua PRIVATE lope_options)

# On Windows a module names the DLL that it takes Lua from. For LuaJIT and LÖVE that is lua51.dll, which is not built
# here: an empty one with the same names gives the linker all that it needs.
function(lope_link_lua_dll module version headers)
  if(version STREQUAL "5.4")
    target_link_libraries(${module} PRIVATE lope_lua)
  elseif(version STREQUAL "5.1")
    lope_lua_names(names ${headers})
    list(TRANSFORM names REPLACE ".+" "__declspec(dllexport) void \\0(void) {}\n")
    list(JOIN names "" text)
    file(CONFIGURE OUTPUT generated/lua51.c CONTENT "@text@" @ONLY)
    add_library(lope_lua51 SHARED EXCLUDE_FROM_ALL ${PROJECT_BINARY_DIR}/generated/lua51.c)
    set_target_properties(lope_lua51 PROPERTIES PREFIX "" OUTPUT_NAME lua51
      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/generated)
    target_link_libraries(${module} PRIVATE lope_lua51)
  else()
    message(FATAL_ERROR "The rock does not build on Windows: take lope.dll from a build with CMake")
  endif()
endfunction()

# Adds lib/lua/VERSION/lope.so, or lope.dll. It carries the whole library, and takes Lua's API from its host.
function(lope_add_module version headers)
  string(REPLACE "." "" digits ${version})
  set(module lope_module${digits})
  add_library(lope_bind${digits} OBJECT EXCLUDE_FROM_ALL ${bind_sources})
  target_include_directories(lope_bind${digits} SYSTEM PRIVATE ${headers})
  target_link_libraries(lope_bind${digits} PRIVATE lope_options)
  if(NOT LOPE_MODULES OR EMSCRIPTEN)
    return()
  endif()
  add_library(${module} MODULE)
  target_link_libraries(${module} PRIVATE lope_bind${digits} lope_host_lua lope::import_static)
  set_target_properties(${module} PROPERTIES PREFIX "" OUTPUT_NAME lope
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/lua/${version})
  target_link_options(${module} PRIVATE ${LOPE_DROP_UNUSED})
  if(WIN32)
    lope_export_only(${module} luaopen_lope)
    lope_link_lua_dll(${module} ${version} ${headers})
  elseif(LOPE_ELF)
    target_link_options(${module} PRIVATE LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/module.map)
  elseif(APPLE)
    target_link_options(${module} PRIVATE LINKER:-undefined,dynamic_lookup)
    if(NOT LOPE_ZIG) # whose linker has no such option
      target_link_options(${module} PRIVATE LINKER:-exported_symbol,_luaopen_lope)
    endif()
  endif()
  set(LOPE_MODULE_VERSIONS ${LOPE_MODULE_VERSIONS} ${version} PARENT_SCOPE)
endfunction()

if(LOPE_ROCK_LUA_INCLUDE_DIR)
  lope_add_module(rock ${LOPE_ROCK_LUA_INCLUDE_DIR})
  install(TARGETS lope_modulerock DESTINATION .)
  return()
endif()

lope_add_module(5.4 ${LOPE_LUA_HEADERS})

if(LOPE_MODULES AND NOT EMSCRIPTEN AND (CMAKE_CROSSCOMPILING OR WIN32))
  lope_source(LUA51 PACKAGE lua5.1 FILE src/lauxlib.h PARTS src URL https://www.lua.org/ftp/lua-5.1.5.tar.gz
    HASH SHA256=2640fc56a795f29d28ef15e13c34a47e223960b0240e8cb0a82d9b0738695333)
  lope_add_module(5.1 ${LOPE_LUA51_SOURCE}/src)
elseif(LOPE_MODULES AND NOT EMSCRIPTEN)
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

if(LOPE_TOOL)
  add_executable(lope_tool ${cli_sources})
  lope_embed(lope_tool embedded_tool lua/commands/* lua/rig/* lua/types/* app/* examples/*)
  target_link_libraries(lope_tool PRIVATE lope_options lope_bind54 lope_host_lua lope::import_static lope_lua
    ${LOPE_SYSTEM_LINK})
  target_link_options(lope_tool PRIVATE ${LOPE_DROP_UNUSED})
  set_target_properties(lope_tool PROPERTIES OUTPUT_NAME lope)
  if(MSVC)
    target_sources(lope_tool PRIVATE src/cli/windows.manifest)
  elseif(WIN32)
    enable_language(RC)
    file(CONFIGURE OUTPUT generated/tool.rc CONTENT "1 24 \"${PROJECT_SOURCE_DIR}/src/cli/windows.manifest\"\n")
    target_sources(lope_tool PRIVATE ${PROJECT_BINARY_DIR}/generated/tool.rc)
  elseif(EMSCRIPTEN)
    # Above -O1 the linker needs a newer binaryen than some packages of emscripten come with.
    target_link_options(lope_tool PRIVATE -O1 -sENVIRONMENT=node -sNODERAWFS -sEXIT_RUNTIME -sALLOW_MEMORY_GROWTH
      -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=1MB --pre-js=${PROJECT_SOURCE_DIR}/src/cli/node.js)
  else()
    # It exports its own Lua, so that a script may load C modules.
    set_target_properties(lope_tool PROPERTIES ENABLE_EXPORTS ON)
  endif()
endif()

# All that `cmake --install` takes: no tests and no examples.
add_custom_target(lope_product)
foreach(target IN ITEMS lope_static lope_shared lope_import_static lope_import_shared
        lope_module54 lope_module51 lope_tool)
  if(TARGET ${target})
    add_dependencies(lope_product ${target})
  endif()
endforeach()
