# Compiler settings, and the functions that declare Rota's targets.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
# The build folder is laid out as an installed prefix is, and either can be moved.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)
set(CMAKE_INSTALL_RPATH $ORIGIN/../lib ${LLVM_LIBRARY_DIR})
# The compiler's time is spent in libMLIR and libLLVM; -O1 halves Rota's build.
set(CMAKE_CXX_FLAGS_RELEASE "-O1 -DNDEBUG")

# Sources that compile together share their headers and templates, which about
# halves a cold build. Their file-local names must therefore differ.
option(CMAKE_UNITY_BUILD "Compile each target's sources in batches" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 12)

add_compile_options(-Wall -Wextra -Wno-unused-parameter)
if(ROTA_WERROR)
  add_compile_options(-Werror)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  add_compile_options("SHELL:-Xclang -fno-pch-timestamp")
  add_link_options(-fuse-ld=lld)
endif()

include_directories(${PROJECT_SOURCE_DIR}/include)
include_directories(SYSTEM ${PROJECT_BINARY_DIR}/include)

add_library(RotaUpstream INTERFACE)
target_include_directories(RotaUpstream SYSTEM INTERFACE
  ${LLVM_INCLUDE_DIRS} ${MLIR_INCLUDE_DIRS})
target_link_libraries(RotaUpstream INTERFACE MLIR LLVM)

add_library(RotaPrecompiled OBJECT ${CMAKE_CURRENT_LIST_DIR}/Precompiled.cpp)
target_link_libraries(RotaPrecompiled PRIVATE RotaUpstream)
target_precompile_headers(RotaPrecompiled PRIVATE
  ${CMAKE_CURRENT_LIST_DIR}/Precompiled.h)

add_custom_target(RotaGenerated)

# rota_tablegen(FILE.td OUTPUT GENERATOR [OUTPUT GENERATOR]...)
function(rota_tablegen source)
  set(outputs)
  while(ARGN)
    list(POP_FRONT ARGN output generator)
    set(output ${CMAKE_CURRENT_BINARY_DIR}/${output})
    add_custom_command(OUTPUT ${output}
      COMMAND mlir-tblgen ${generator} ${CMAKE_CURRENT_SOURCE_DIR}/${source}
        -I ${PROJECT_SOURCE_DIR}/include -I ${MLIR_INCLUDE_DIRS}
        --write-if-changed -o ${output} -d ${output}.d
      DEPENDS ${source}
      DEPFILE ${output}.d)
    list(APPEND outputs ${output})
  endwhile()
  get_filename_component(stem ${source} NAME_WE)
  add_custom_target(Rota${stem}Generated DEPENDS ${outputs})
  add_dependencies(RotaGenerated Rota${stem}Generated)
endfunction()

# Gives a target MLIR, LLVM, the generated headers and the precompiled header.
function(rota_use_mlir target)
  target_link_libraries(${target} PUBLIC $<BUILD_INTERFACE:RotaUpstream>)
  target_precompile_headers(${target} REUSE_FROM RotaPrecompiled)
  add_dependencies(${target} RotaGenerated)
endfunction()

# rota_add_library(NAME [NO_LLVM] SOURCE... [LINK LIBRARY...])
function(rota_add_library name)
  cmake_parse_arguments(ARG "NO_LLVM" "" "LINK" ${ARGN})
  add_library(${name} STATIC ${ARG_UNPARSED_ARGUMENTS})
  target_link_libraries(${name} PUBLIC ${ARG_LINK})
  if(NOT ARG_NO_LLVM)
    rota_use_mlir(${name})
  endif()
  set_property(GLOBAL APPEND PROPERTY ROTA_LIBRARIES ${name})
endfunction()

# rota_add_executable(NAME SOURCE... [LINK LIBRARY...]): a program on libRota.
function(rota_add_executable name)
  cmake_parse_arguments(ARG "" "" "LINK" ${ARGN})
  add_executable(${name} ${ARG_UNPARSED_ARGUMENTS})
  target_link_libraries(${name} PRIVATE Rota ${ARG_LINK})
  # The precompiled header is built with -fPIC, and clang refuses it under -fPIE.
  set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
  target_compile_options(${name} PRIVATE -fPIC)
  rota_use_mlir(${name})
endfunction()

# rota_embed(TARGET NAME FILE...): TARGET's sources can include NAME as the body
# of an array, which holds the bytes of the files.
function(rota_embed target name)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${name})
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/ListBytes.cmake)
  add_custom_command(OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} "-DINPUT=${ARGN}" -DOUTPUT=${output} -P ${script}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    DEPENDS ${ARGN} ${script}
    VERBATIM)
  add_custom_target(Rota${name} DEPENDS ${output})
  add_dependencies(RotaGenerated Rota${name})
  target_include_directories(${target} SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()

# rota_link_into_build(SOURCE PATH): shows a file or a folder of the checkout at
# PATH in the build folder, so that editing it needs no rebuild.
function(rota_link_into_build source path)
  cmake_path(GET path PARENT_PATH folder)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/${folder})
  file(REAL_PATH ${PROJECT_BINARY_DIR}/${folder} folder)
  file(REAL_PATH ${source} source)
  file(RELATIVE_PATH source ${folder} ${source})
  file(CREATE_LINK ${source} ${PROJECT_BINARY_DIR}/${path} SYMBOLIC)
endfunction()
