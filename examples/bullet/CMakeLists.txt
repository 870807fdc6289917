cmake_minimum_required(VERSION 3.21)
project(bullet_host C CXX)

if(PROJECT_IS_TOP_LEVEL)
  find_package(lope REQUIRED)
  find_package(Bullet REQUIRED)
else()
  # lope's own build does not need Bullet.
  find_package(Bullet QUIET)
  if(NOT BULLET_FOUND)
    return()
  endif()
endif()

add_executable(bullet_host main.cpp)
target_compile_features(bullet_host PRIVATE cxx_std_17)
target_include_directories(bullet_host SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
target_link_libraries(bullet_host PRIVATE lope::lope ${BULLET_LIBRARIES})
