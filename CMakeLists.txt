cmake_minimum_required(VERSION 3.20)
project(tiekit LANGUAGES CXX)

option(TIEKIT_PYTHON "Build the Python extensions" OFF)
option(TIEKIT_WERROR "Treat warnings as errors" OFF)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
add_compile_options(-Wall -Wextra $<$<BOOL:${TIEKIT_WERROR}>:-Werror>)
# Kernels join tests with & and | on purpose, to spare a branch.
add_compile_options($<$<CXX_COMPILER_ID:Clang,AppleClang>:-Wno-bitwise-instead-of-logical>)

file(GLOB_RECURSE kernel_sources CONFIGURE_DEPENDS cpp/*.cpp)
file(GLOB binding_sources CONFIGURE_DEPENDS cpp/bindings/*.cpp)
list(REMOVE_ITEM kernel_sources ${binding_sources})

find_package(Threads REQUIRED)
add_library(tiekit_core STATIC ${kernel_sources})
add_library(tiekit::core ALIAS tiekit_core)
target_include_directories(tiekit_core PUBLIC cpp)
target_compile_features(tiekit_core PUBLIC cxx_std_20)
target_link_libraries(tiekit_core PUBLIC Threads::Threads)
# A fused multiply-add rounds differently, and every vector level must give the same bits.
target_compile_options(tiekit_core PUBLIC -ffp-contract=off PRIVATE -fno-math-errno)
# Positions among arcs pass 2^31, so none may be narrowed unseen.
target_compile_options(tiekit_core PRIVATE $<$<CXX_COMPILER_ID:Clang,AppleClang>:-Wshorten-64-to-32>)

if(TIEKIT_PYTHON)
  find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
  find_package(pybind11 CONFIG REQUIRED)
  pybind11_add_module(_core NO_EXTRAS ${binding_sources})
  target_link_libraries(_core PRIVATE tiekit_core)
  install(TARGETS _core DESTINATION tiekit)

  # Each .pyx file in the package becomes a module beside it.
  set(package_root ${CMAKE_CURRENT_SOURCE_DIR}/python)
  file(GLOB_RECURSE cython_sources CONFIGURE_DEPENDS RELATIVE ${package_root} python/*.pyx)
  foreach(source IN LISTS cython_sources)
    cmake_path(GET source STEM name)
    cmake_path(GET source PARENT_PATH folder)
    add_custom_command(
      OUTPUT ${name}.cpp
      COMMAND Python::Interpreter -m cython --cplus --depfile -I ${package_root}
              ${package_root}/${source} -o ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp
      DEPENDS ${package_root}/${source}
      DEPFILE ${name}.cpp.dep)
    python_add_library(${name} MODULE WITH_SOABI ${name}.cpp)
    target_include_directories(${name} PRIVATE ${package_root}/tiekit/include)
    # Generated code: its warnings, and its casts of function pointers, are not ours to mend.
    target_compile_options(${name} PRIVATE -w $<$<CXX_COMPILER_ID:Clang>:-fno-sanitize=function>)
    install(TARGETS ${name} DESTINATION ${folder})
  endforeach()
endif()
