# Compiles files of the repository into a target, as a table that src/base/embedded.h declares.

function(lope_embed target table)
  list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE paths CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${patterns})
  list(FILTER paths EXCLUDE REGEX "(\\.(png|jpg|gif|glb|bin|love|ttf|ogg|wav|so|o|swp)|~)$|/build/")
  list(SORT paths)
  list(TRANSFORM paths PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE files)

  set(stem ${PROJECT_BINARY_DIR}/generated/${table})
  set(script ${PROJECT_SOURCE_DIR}/cmake/write_embedded.cmake)
  # Rewritten only when the list changes, which is how a removed file is noticed.
  file(CONFIGURE OUTPUT ${stem}.txt CONTENT "@paths@" @ONLY)
  add_custom_command(OUTPUT ${stem}.c
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DTABLE=${table} -DSTEM=${stem} -P ${script}
    DEPENDS ${files} ${stem}.txt ${script} COMMENT "Writing ${table}.c" VERBATIM)
  target_sources(${target} PRIVATE ${stem}.c)
endfunction()
