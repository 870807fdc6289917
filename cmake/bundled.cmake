# The optional libraries, compiled from source and linked in: for a game to ship, and wherever the system has none.
# Only what lope calls is compiled. Each function sets what `lope_find_optional` would, and <switch>_OBJECTS.

# lope_add_bundled(SWITCH NAME LICENCE file INCLUDE folder... SOURCES file... NAMES name...)
# NAMES are the library's global names and namespaces.
macro(lope_add_bundled switch name)
  cmake_parse_arguments(arg "" "LICENCE" "INCLUDE;SOURCES;NAMES" ${ARGN})
  add_library(lope_${name} OBJECT EXCLUDE_FROM_ALL ${arg_SOURCES})
  target_include_directories(lope_${name} SYSTEM PRIVATE ${arg_INCLUDE})
  lope_add_prefix(lope_${name}_names "#define" ${arg_NAMES})
  target_link_libraries(lope_${name} PRIVATE lope_${name}_names)
  target_link_libraries(lope_options INTERFACE lope_${name}_names)
  if(NOT MSVC)
    target_compile_options(lope_${name} PRIVATE -w -ffunction-sections -fdata-sections $<$<CONFIG:Release>:-O2>)
  endif()
  lope_add_licence(${name} ${arg_LICENCE})
  set(${switch}_FOUND TRUE PARENT_SCOPE)
  set(${switch}_INCLUDE_DIR ${arg_INCLUDE} PARENT_SCOPE)
  set(${switch}_OBJECTS lope_${name} PARENT_SCOPE)
endmacro()

function(lope_bundle_recast switch)
  lope_source(RECAST PACKAGE recastnavigation FILE Recast/Include/Recast.h PARTS Recast License.txt
    URL https://github.com/recastnavigation/recastnavigation/archive/e75adf86f91eb3082220085e42dda62679f9a3ea.tar.gz
    HASH SHA256=c647e307d6cc62ba00bfd888e82da83844bf1e72f2c98bed2f1d95bac229b950)
  set(top ${LOPE_RECAST_SOURCE})
  file(GLOB sources ${top}/Recast/Source/*.cpp)
  list(FILTER sources EXCLUDE REGEX "Layers\\.cpp$")
  file(GLOB headers ${top}/Recast/Include/*.h)
  lope_scan(names "rc[A-Z][A-Za-z]+" "" ${headers})
  list(REMOVE_ITEM names rcAssert rcLikely rcUnlikely) # macros
  lope_add_bundled(${switch} recast LICENCE ${top}/License.txt INCLUDE ${top}/Recast/Include SOURCES ${sources}
    NAMES ${names})
  lope_include_first(lope_recast PRIVATE ${PROJECT_SOURCE_DIR}/cmake/stable_qsort.h)
  target_compile_definitions(lope_recast PRIVATE NDEBUG) # its assertions abort
  target_compile_definitions(lope_recast PRIVATE rcRegion=lope_rcRegion) # a struct that no header names
endfunction()

function(lope_bundle_draco switch)
  lope_source(DRACO PACKAGE draco FILE src/draco/compression/decode.h PARTS src/draco LICENSE
    URL https://github.com/google/draco/archive/1.5.5.tar.gz
    HASH SHA256=6b7994150bbc513abcdbe22ad778d6b2df10fc8cdc7035e916985b2a209ab826)
  set(top ${LOPE_DRACO_SOURCE})
  set(patterns attributes compression core mesh metadata point_cloud)
  list(TRANSFORM patterns REPLACE ".+" "${top}/src/draco/\\0/*.cc")
  file(GLOB_RECURSE sources ${patterns})
  list(FILTER sources EXCLUDE REGEX "/(kd_tree|point_cloud_(kd_tree|sequential)|algorithms/)[^/]*$") # for point clouds
  list(FILTER sources EXCLUDE REGEX "(_test|_test_utils|equivalent|cleanup|stripifier|splitter|timer)\\.cc$")
  if(NOT LOPE_TESTS_FOUND) # they encode what they decode
    list(FILTER sources EXCLUDE REGEX "(encod[^/]*|_builder|shannon_entropy)\\.cc$")
  endif()
  set(features MESH_COMPRESSION NORMAL_ENCODING STANDARD_EDGEBREAKER PREDICTIVE_EDGEBREAKER BACKWARDS_COMPATIBILITY)
  list(TRANSFORM features REPLACE ".+" "#define DRACO_\\0_SUPPORTED\n")
  list(JOIN features "" features)
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/draco/draco/draco_features.h CONTENT "#pragma once\n@features@")
  lope_add_bundled(${switch} draco LICENCE ${top}/LICENSE
    INCLUDE ${top}/src ${PROJECT_BINARY_DIR}/generated/draco SOURCES ${sources} NAMES draco)
  # Its templates take most of a build's time, and it runs only while a level loads.
  set_target_properties(lope_draco PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_compile_options(lope_draco PRIVATE $<IF:$<BOOL:${MSVC}>,/bigobj,$<$<NOT:$<CONFIG:Debug>>:-O1>>)
endfunction()

function(lope_bundle_meshoptimizer switch)
  lope_source(MESHOPTIMIZER PACKAGE meshoptimizer FILE src/meshoptimizer.h PARTS src LICENSE.md
    URL https://github.com/zeux/meshoptimizer/archive/v0.18.tar.gz
    HASH SHA256=f5bc07d7322e6292fe0afce03462b5c394d111386236f926fdc44d2aff3b854b)
  set(top ${LOPE_MESHOPTIMIZER_SOURCE})
  lope_scan(names "meshopt_(en|de)code[A-Za-z]+" "" ${top}/src/meshoptimizer.h)
  lope_add_bundled(${switch} meshoptimizer LICENCE ${top}/LICENSE.md INCLUDE ${top}/src
    SOURCES ${top}/src/indexcodec.cpp ${top}/src/vertexcodec.cpp ${top}/src/vertexfilter.cpp NAMES ${names} meshopt)
  # Its filters round differently with vector instructions, and its assertions abort.
  target_compile_definitions(lope_meshoptimizer PRIVATE MESHOPTIMIZER_NO_SIMD NDEBUG)
endfunction()

function(lope_bundle_expat switch)
  lope_source(EXPAT PACKAGE expat FILE expat/lib/xmlparse.c PARTS expat/lib expat/COPYING FIXES CVE-2024-4549
    URL https://github.com/libexpat/libexpat/archive/R_2_5_0.tar.gz
    HASH SHA256=ab00ee05c7067fd10a35c5d2a4922ebba746ddd50ff83b79c828da17bbdf1757)
  set(top ${LOPE_EXPAT_SOURCE}/expat)
  # Without XML_DTD it reads no other file. The salt of its hash tables reaches no result.
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/expat/expat_config.h
    CONTENT "#define BYTEORDER 1234\n#define XML_POOR_ENTROPY 1\n#define XML_GE 0\n")
  lope_scan(names "XML_[A-Z][a-z][A-Za-z_]+\\(" "" ${top}/lib/expat.h)
  lope_scan(inner "Xml[A-Za-z0-9]+\\(" "^[^#]*[ *]Xml(Init|Get|Size|Parse|Utf|Prolog)"
    ${top}/lib/xmltok.h ${top}/lib/xmlrole.h)
  string(REPLACE "(" "" names "${names};${inner}")
  list(REMOVE_ITEM names XML_GetUserData XmlGetAttributes XmlPrologTok XmlUtf8Convert XmlUtf16Convert) # macros
  lope_add_bundled(${switch} expat LICENCE ${top}/COPYING INCLUDE ${top}/lib ${PROJECT_BINARY_DIR}/generated/expat
    SOURCES ${top}/lib/xmlparse.c ${top}/lib/xmlrole.c ${top}/lib/xmltok.c
    NAMES ${names} _INTERNAL_trim_to_complete_utf8_characters g_reparseDeferralEnabledDefault g_parseAttempts)
  target_compile_definitions(lope_expat_names INTERFACE XML_STATIC)
  target_compile_definitions(lope_expat PRIVATE NDEBUG)
endfunction()

function(lope_bundle_zlib switch)
  lope_source(ZLIB PACKAGE zlib FILE inflate.c PARTS *.c *.h LICENSE
    URL https://github.com/madler/zlib/releases/download/v1.2.13/zlib-1.2.13.tar.gz
    HASH SHA256=b3a24de97a8fdbc835b9833169501030b8977031bcb54b3b3ac13740f846ab30)
  set(top ${LOPE_ZLIB_SOURCE})
  set(sources adler32 crc32 inffast inflate inftrees zutil)
  list(TRANSFORM sources REPLACE ".+" "${top}/\\0.c")
  lope_scan(names "(inflate|adler32|crc32)[A-Za-z0-9_]*" "^ZEXTERN" ${top}/zlib.h)
  list(REMOVE_ITEM names inflateInit inflateInit2 inflateBackInit) # macros
  lope_add_bundled(${switch} zlib LICENCE ${top}/LICENSE INCLUDE ${top} SOURCES ${sources}
    NAMES ${names} inflate_fast inflate_table inflate_copyright get_crc_table zlibVersion zlibCompileFlags zError
      z_errmsg zmemcmp zmemcpy zmemzero adler32_combine64 crc32_combine64 crc32_combine_gen64)
  # Without files and the C library's allocator, whose stand-ins clash with macOS's headers.
  target_compile_definitions(lope_zlib_names INTERFACE Z_SOLO)
endfunction()

function(lope_bundle_zstd switch)
  lope_source(ZSTD PACKAGE libzstd FILE lib/zstd.h PARTS lib LICENSE
    URL https://github.com/facebook/zstd/releases/download/v1.5.4/zstd-1.5.4.tar.gz
    HASH SHA256=0f470992aedad543126d06efab344dc5f3e171893810455787d38347343a4424)
  set(top ${LOPE_ZSTD_SOURCE}/lib)
  file(GLOB sources ${top}/decompress/*.c)
  foreach(name IN ITEMS entropy_common error_private fse_decompress xxhash zstd_common)
    list(APPEND sources ${top}/common/${name}.c)
  endforeach()
  # Every function that those files define at the start of a line.
  lope_scan(names "(ZSTD|HUF|FSE|ERR)_[A-Za-z0-9_]+ ?\\(" "^[a-zA-Z]" ${sources})
  string(REGEX REPLACE "[ (]" "" names "${names}")
  list(FILTER names EXCLUDE REGEX "^[A-Z0-9_]+$|^ZSTD_isError$") # macros
  lope_add_bundled(${switch} zstd LICENCE ${LOPE_ZSTD_SOURCE}/LICENSE INCLUDE ${top} SOURCES ${sources} NAMES ${names})
  lope_add_prefix(lope_zstd_function "#pragma redefine_extname" ZSTD_isError) # which is a function too
  target_link_libraries(lope_zstd PRIVATE lope_zstd_function)
  target_compile_definitions(lope_zstd PRIVATE ZSTD_DISABLE_ASM ZSTD_TRACE=0 DYNAMIC_BMI2=0 ZSTD_NO_INLINE
    HUF_FORCE_DECOMPRESS_X1 ZSTD_FORCE_DECOMPRESS_SEQUENCES_SHORT XXH_NAMESPACE=lope__)
endfunction()
