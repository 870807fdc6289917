# The core alone and a player of recordings: all that must be compiled again to try another machine.
cmake_minimum_required(VERSION 3.21)
project(lope_cross C)

add_subdirectory(../../.. lope EXCLUDE_FROM_ALL)
add_executable(replay replay.c)
target_link_libraries(replay PRIVATE lope::static)
