# Run with `cmake -P`: leaves LuaJIT's source in sources/luajit, under the current folder.
cmake_minimum_required(VERSION 3.21)
include(${CMAKE_CURRENT_LIST_DIR}/../../../cmake/sources.cmake)
lope_source(LUAJIT PACKAGE luajit FILE src/luajit.c)
