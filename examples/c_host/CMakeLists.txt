cmake_minimum_required(VERSION 3.21)
project(c_host C)

if(NOT TARGET lope::lope)
  find_package(lope REQUIRED)
endif()

add_executable(c_host main.c)
target_link_libraries(c_host PRIVATE lope::lope)
