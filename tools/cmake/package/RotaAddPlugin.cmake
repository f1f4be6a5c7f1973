# rota_add_plugin(NAME SOURCE...)
#
# Builds a plugin that `rota --plugin` and `mlir-opt` can load. For the ops in a
# source Ops.td, the others can include Ops.h.inc and Ops.cpp.inc.
function(rota_add_plugin name)
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${name}.rota")
  file(MAKE_DIRECTORY "${folder}")
  add_library(${name} MODULE ${ARGN})
  target_link_libraries(${name} PRIVATE Rota::Compiler)
  # Without this, MLIR's headers call checks that its release build lacks.
  if(NOT Rota_LLVM_HAS_ASSERTIONS)
    target_compile_definitions(${name} PRIVATE NDEBUG)
  endif()
  target_include_directories(${name} SYSTEM PRIVATE "${folder}")

  get_target_property(includes Rota::Compiler INTERFACE_INCLUDE_DIRECTORIES)
  list(APPEND includes "${CMAKE_CURRENT_SOURCE_DIR}")
  list(TRANSFORM includes PREPEND -I)
  set(definitions ${ARGN})
  list(FILTER definitions INCLUDE REGEX "[.]td$")
  set(suffixes h.inc cpp.inc)
  set(generators -gen-op-decls -gen-op-defs)
  foreach(source IN LISTS definitions)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source STEM stem)
    foreach(suffix generator IN ZIP_LISTS suffixes generators)
      set(output "${folder}/${stem}.${suffix}")
      add_custom_command(OUTPUT "${output}"
        COMMAND "${Rota_LLVM_TOOLS_DIR}/mlir-tblgen" ${generator} "${source}"
          ${includes} -o "${output}"
        DEPENDS ${definitions}
        VERBATIM)
      target_sources(${name} PRIVATE "${output}")
    endforeach()
  endforeach()
endfunction()
