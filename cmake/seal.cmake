# Sealing: links objects into one, then makes every symbol local but the public ones. A host can then link a static
# lope beside its own `error_set`, without a clash.

# Adds the target `name`, which leaves generated/NAME.open.o (nothing hidden yet) and generated/NAME.o.
function(lope_seal name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "KEEP" "OBJECTS")
  set(stem ${PROJECT_BINARY_DIR}/generated/${name})
  set(inputs)
  foreach(library IN LISTS arg_OBJECTS)
    list(APPEND inputs $<TARGET_OBJECTS:${library}>)
  endforeach()

  separate_arguments(flags NATIVE_COMMAND "${CMAKE_C_COMPILER_ARG1} ${CMAKE_C_FLAGS}")
  list(FILTER flags EXCLUDE REGEX "^-fsanitize|^--coverage$|^-fprofile|^-Wl,")
  if(CMAKE_C_COMPILER_TARGET AND CMAKE_C_COMPILER_ID MATCHES "Clang")
    list(APPEND flags --target=${CMAKE_C_COMPILER_TARGET})
  endif()
  if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
    list(APPEND flags -flinker-output=nolto-rel)
  endif()
  if(LOPE_USE_LTO)
    list(APPEND flags -flto=auto -fPIC ${LOPE_FLOAT_FLAGS})
  endif()

  # Without --force-group-allocation, a host's copy of a C++ inline function could replace one that is now local.
  add_custom_command(OUTPUT ${stem}.open.o ${stem}.o
    COMMAND ${CMAKE_C_COMPILER} ${flags} -r -nostdlib -Wl,--force-group-allocation
            -o ${stem}.open.o ${inputs}
    # Link-time optimisation makes aliases such as "NAME.localalias", which are no more public than the rest.
    COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=${arg_KEEP} --localize-symbol=*.*
            ${stem}.open.o ${stem}.o
    DEPENDS ${arg_OBJECTS} ${inputs}
    COMMENT "Sealing ${name}" COMMAND_EXPAND_LISTS VERBATIM)
  add_custom_target(${name} DEPENDS ${stem}.o)
endfunction()
