# Lua 5.4: `lope_lua` for a host to link, and LOPE_PRIVATE_LUA for the core.
# It is never the shared library: inside a LuaJIT host, that one's calls would resolve to LuaJIT's.

add_library(lope_lua INTERFACE)

if(LOPE_LUA_SOURCE_DIR)
  find_path(lua_headers lapi.c PATHS ${LOPE_LUA_SOURCE_DIR} PATH_SUFFIXES src
    NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH NO_CACHE)
  if(NOT lua_headers)
    message(FATAL_ERROR "LOPE_LUA_SOURCE_DIR (${LOPE_LUA_SOURCE_DIR}) does not hold Lua's sources")
  endif()
  file(GLOB lua_sources ${lua_headers}/l*.c)
  list(FILTER lua_sources EXCLUDE REGEX "/(lua|luac|ltests)\\.c$")
  add_library(lope_lua54 STATIC ${lua_sources})
  target_compile_definitions(lope_lua54 PRIVATE $<$<BOOL:${UNIX}>:LUA_USE_POSIX LUA_USE_DLOPEN>)
  # Sealing hides it in the core, and the tool exports its own copy to the C modules that a script loads.
  set_target_properties(lope_lua54 PROPERTIES C_VISIBILITY_PRESET default)
  set(LOPE_LUA_ARCHIVE $<TARGET_FILE:lope_lua54>)
  target_link_libraries(lope_lua INTERFACE lope_lua54)
else()
  find_path(LOPE_LUA54_INCLUDE_DIR lua.h PATH_SUFFIXES lua5.4 lua54 lua-5.4)
  find_library(LOPE_LUA54_LIBRARY NAMES liblua5.4.a liblua54.a liblua-5.4.a liblua.a)
  if(NOT LOPE_LUA54_INCLUDE_DIR OR NOT LOPE_LUA54_LIBRARY)
    message(FATAL_ERROR "lope needs Lua 5.4 as a static library: install liblua5.4-dev, or set LOPE_LUA_SOURCE_DIR")
  endif()
  set(lua_headers ${LOPE_LUA54_INCLUDE_DIR})
  set(LOPE_LUA_ARCHIVE ${LOPE_LUA54_LIBRARY})
  target_link_libraries(lope_lua INTERFACE ${LOPE_LUA54_LIBRARY})
endif()

file(STRINGS ${lua_headers}/lua.h lua_is_54 REGEX "^#define[ \t]+LUA_VERSION_NUM[ \t]+504")
if(NOT lua_is_54)
  message(FATAL_ERROR "${lua_headers}/lua.h is not Lua 5.4's: set LOPE_LUA54_INCLUDE_DIR or LOPE_LUA_SOURCE_DIR")
endif()
set(LOPE_LUA_HEADERS ${lua_headers})
target_include_directories(lope_lua SYSTEM INTERFACE ${lua_headers})
target_link_libraries(lope_lua INTERFACE m ${CMAKE_DL_LIBS})

# The core's Lua is a copy with some of its calls renamed. `^` calls pow, whose last bit differs between C libraries.
# And a system's archive may be built for programs only (Debian's is): it then reaches the standard streams in a way
# that a shared library cannot, so it is pointed at those in lua_streams.c.
if(LOPE_ELF)
  set(lua_copy ${PROJECT_BINARY_DIR}/generated/liblua_private.a)
  add_custom_command(OUTPUT ${lua_copy}
    COMMAND ${CMAKE_OBJCOPY} --redefine-sym pow=maths_pow --redefine-sym stdin=private_lua_stdin
            --redefine-sym stdout=private_lua_stdout --redefine-sym stderr=private_lua_stderr
            ${LOPE_LUA_ARCHIVE} ${lua_copy}
    DEPENDS ${LOPE_LUA_ARCHIVE} COMMENT "Copying Lua for the core" VERBATIM)
  add_custom_target(lope_lua_copy DEPENDS ${lua_copy})
  add_library(lope_lua_streams STATIC cmake/lua_streams.c)
  add_dependencies(lope_lua_streams lope_lua_copy)
  set_target_properties(lope_lua_streams PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/generated)
  set(LOPE_PRIVATE_LUA ${lua_copy} lope_lua_streams)
elseif(LOPE_LUA_SOURCE_DIR)
  add_library(lope_lua_objects OBJECT ${lua_sources})
  target_compile_definitions(lope_lua_objects PRIVATE pow=maths_pow)
  set(LOPE_PRIVATE_LUA lope_lua_objects)
else()
  message(FATAL_ERROR "On this platform lope builds its own Lua 5.4: set LOPE_LUA_SOURCE_DIR")
endif()
