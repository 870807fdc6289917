cmake_minimum_required(VERSION 3.21)
project(c_host_lua C)

if(NOT TARGET lope::lope)
  find_package(lope REQUIRED)
endif()

# The host's own Lua: any version, static or shared. Inside lope's build, the one that the tool uses.
if(TARGET lope_lua)
  set(LUA_LIBRARIES lope_lua)
else()
  find_package(Lua REQUIRED)
endif()

foreach(kind IN ITEMS static shared)
  add_executable(c_host_lua_${kind} main.c)
  target_include_directories(c_host_lua_${kind} SYSTEM PRIVATE ${LUA_INCLUDE_DIR})
  target_link_libraries(c_host_lua_${kind} PRIVATE lope::${kind} ${LUA_LIBRARIES})
endforeach()
