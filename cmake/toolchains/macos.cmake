# macOS from another system, with the `zig` on the PATH as the compiler. LOPE_MACOS_PROCESSOR is arm64 or x86_64.
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES LOPE_MACOS_PROCESSOR)
set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_SYSTEM_VERSION 20) # macOS 11
set(CMAKE_SYSTEM_PROCESSOR ${LOPE_MACOS_PROCESSOR})

string(REPLACE arm64 aarch64 processor ${LOPE_MACOS_PROCESSOR})
find_program(LOPE_ZIG zig REQUIRED)
set(CMAKE_C_COMPILER ${LOPE_ZIG} cc -target ${processor}-macos.11.0)
set(CMAKE_CXX_COMPILER ${LOPE_ZIG} c++ -target ${processor}-macos.11.0)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
find_program(CMAKE_AR llvm-ar REQUIRED)
find_program(CMAKE_RANLIB llvm-ranlib REQUIRED)
find_program(CMAKE_INSTALL_NAME_TOOL llvm-install-name-tool REQUIRED)

set(CMAKE_INSTALL_NAME_DIR @rpath)

set(CMAKE_FIND_ROOT_PATH ${CMAKE_CURRENT_LIST_DIR})
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)

# zig knows only libSystem, so libiconv.tbd describes the one other library of the system's that lope calls.
foreach(kind IN ITEMS EXE SHARED MODULE)
  set(CMAKE_${kind}_LINKER_FLAGS_INIT "-s \"-L${CMAKE_CURRENT_LIST_DIR}\"")
endforeach()

# zig passes over CMake's -bundle, and would link a module as a program.
string(APPEND CMAKE_MODULE_LINKER_FLAGS_INIT " -shared -install_name @rpath/lope.so")
