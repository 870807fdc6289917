# Lua 5.4 as the static library LOPE_LUA_ARCHIVE, and `lope_lua` to compile and link against it.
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
  if(LOPE_ELF)
    # Sealing hides it in the core, and the tool exports its own copy to the C modules that a script loads.
    set_target_properties(lope_lua54 PROPERTIES C_VISIBILITY_PRESET default)
  endif()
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

# What the core is sealed with. A system's archive may be built for programs only (Debian's is): it then reaches
# stdin, stdout and stderr in a way that a shared library cannot, so a copy is pointed at those in lua_streams.c.
set(LOPE_SEALED_LUA ${LOPE_LUA_ARCHIVE})
if(LOPE_ELF AND NOT LOPE_LUA_SOURCE_DIR)
  set(lua_copy ${PROJECT_BINARY_DIR}/generated/liblua_private.a)
  add_custom_command(OUTPUT ${lua_copy}
    COMMAND ${CMAKE_OBJCOPY} --redefine-sym stdin=private_lua_stdin --redefine-sym stdout=private_lua_stdout
            --redefine-sym stderr=private_lua_stderr ${LOPE_LUA_ARCHIVE} ${lua_copy}
    DEPENDS ${LOPE_LUA_ARCHIVE} COMMENT "Copying Lua for the core" VERBATIM)
  add_library(lope_lua_streams STATIC cmake/lua_streams.c)
  set_target_properties(lope_lua_streams PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/generated)
  set(LOPE_SEALED_LUA ${lua_copy} $<TARGET_FILE:lope_lua_streams>)
endif()
