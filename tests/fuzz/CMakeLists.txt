# The fuzz targets. targets/NAME.c becomes fuzz_NAME: a libFuzzer program in the build that `./run fuzz` makes, and in
# any other a short test that makes the same mutations on every run.

file(GLOB sources CONFIGURE_DEPENDS support/*.c)
add_library(lope_fuzz STATIC ${sources})
target_include_directories(lope_fuzz PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(lope_fuzz PUBLIC lope_unit_support lope_unit)

file(GLOB targets CONFIGURE_DEPENDS targets/*.c)
foreach(file IN LISTS targets)
  get_filename_component(name ${file} NAME_WLE)
  if(LOPE_SANITIZE MATCHES "fuzzer")
    add_executable(fuzz_${name} ${file} libfuzzer.c)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  else()
    add_executable(fuzz_${name} ${file} driver.c)
    lope_add_test(fuzz ${name} fuzz_${name})
  endif()
  target_link_libraries(fuzz_${name} PRIVATE lope_fuzz)
endforeach()
