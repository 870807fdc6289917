# The kept C hosts, linked as a user's program would be.
file(GLOB hosts CONFIGURE_DEPENDS host-*.c)
foreach(file IN LISTS hosts)
  get_filename_component(name ${file} NAME_WLE)
  add_executable(compat_${name} ${file})
  target_link_libraries(compat_${name} PRIVATE lope::lope lope::import lope_warnings)
  lope_add_test(compat ${name} compat_${name})
endforeach()
