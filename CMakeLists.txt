cmake_minimum_required(VERSION 3.21...4.0)
project(mjfast LANGUAGES C)

# Off for users, whose newer compiler may find something new to say.
option(MJFAST_STRICT "Fail on Cython's warnings and performance hints" OFF)
option(MJFAST_SANITIZE "Build with AddressSanitizer and UBSan" OFF)

find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_VISIBILITY_PRESET hidden)

if(MJFAST_STRICT)
  set(cython "${CMAKE_CURRENT_SOURCE_DIR}/cmake/strict_cython.py")
else()
  set(cython -m cython)
endif()

if(MJFAST_SANITIZE)
  # No runtime is linked: the Makefile preloads the compiler's, or the fuzzer's.
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  # With more of either, the flattened loops take many minutes to compile.
  add_compile_options(-O1 -g1)
endif()

if(MINGW AND CMAKE_SIZEOF_VOID_P EQUAL 8)
  # Python's headers before 3.12 define this only for MSVC.
  add_compile_definitions(MS_WIN64=)
  if(CMAKE_C_COMPILER_ID STREQUAL GNU)
    # GCC assumes 32-byte alignment of a stack that Windows aligns to 16 (GCC's bug 54412).
    add_compile_options(-Wa,-muse-unaligned-vector-move)
  endif()
endif()

set(directives
    boundscheck=False wraparound=False cdivision=True auto_pickle=False autotestdict=False
    binding=False embedsignature=True embedsignature.format=clinic freethreading_compatible=True)
list(JOIN directives "," directives)

file(GLOB vector_sources CONFIGURE_DEPENDS src/simd/*.c)
add_library(simd STATIC ${vector_sources})
set_target_properties(simd PROPERTIES POSITION_INDEPENDENT_CODE ON)
if(CMAKE_C_COMPILER_ID STREQUAL GNU)
  # These passes reorder the long runs of vector arithmetic, which then no longer fit the registers.
  target_compile_options(simd PRIVATE -fno-tree-reassoc -fno-tree-ter)
endif()
target_include_directories(simd PUBLIC src mjfast/include)

# Each src/<name>.pyx becomes mjfast.<name>.
file(GLOB modules CONFIGURE_DEPENDS src/*.pyx)
foreach(source IN LISTS modules)
  cmake_path(GET source STEM name)
  set(generated "${CMAKE_CURRENT_BINARY_DIR}/${name}.c")
  add_custom_command(
    OUTPUT "${generated}"
    COMMAND Python::Interpreter ${cython} -3 --depfile --module-name "mjfast.${name}"
            -I "${CMAKE_CURRENT_SOURCE_DIR}/src" -I "${CMAKE_CURRENT_SOURCE_DIR}"
            -X "${directives}" "${source}" -o "${generated}"
    DEPENDS "${source}"
    DEPFILE "${generated}.dep"
    VERBATIM)
  python_add_library(${name} MODULE WITH_SOABI "${generated}")
  target_link_libraries(${name} PRIVATE simd)
  install(TARGETS ${name} DESTINATION mjfast)
endforeach()

# A file of its own, so that a change to another module only links _core again. With -I, the
# package's modules do not hide the standard library's.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.pyx src/*.pxd src/*.c src/*.h)
file(CONFIGURE OUTPUT sources.txt CONTENT "${sources}")
add_custom_command(
  OUTPUT fingerprint.c
  COMMAND Python::Interpreter -I "${CMAKE_CURRENT_SOURCE_DIR}/mjfast/_compiled.py"
          "${CMAKE_CURRENT_SOURCE_DIR}/src" fingerprint.c
  DEPENDS ${sources} "${CMAKE_CURRENT_BINARY_DIR}/sources.txt"
  VERBATIM)
target_sources(_core PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/fingerprint.c")
