# rota_add_kernel(NAME PAYLOAD [STATIC | SHARED]
#   [SCHEDULE FILE_OR_NAME] [TARGET TARGET] [FUNCTION NAME] [THREADS N]
#   [KNOBS NAME=VALUE...] [INCLUDE_DIRS DIR...] [PLUGINS TARGET_OR_FILE...]
#   [OPTIONS OPTION...])
#
# Compiles PAYLOAD into the library NAME. What links with it can include NAME.h.
function(rota_add_kernel name payload)
  set(values SCHEDULE TARGET FUNCTION THREADS)
  cmake_parse_arguments(PARSE_ARGV 2 ARG
    "STATIC;SHARED" "${values}" "KNOBS;INCLUDE_DIRS;PLUGINS;OPTIONS")
  if(DEFINED ARG_UNPARSED_ARGUMENTS OR DEFINED ARG_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR "rota_add_kernel(${name}): unknown or incomplete "
      "arguments: ${ARG_UNPARSED_ARGUMENTS} ${ARG_KEYWORDS_MISSING_VALUES}")
  endif()

  cmake_path(ABSOLUTE_PATH payload)
  set(inputs "${payload}")
  if(ARG_SCHEDULE MATCHES "[.]mlir(bc)?$")
    cmake_path(ABSOLUTE_PATH ARG_SCHEDULE)
    list(APPEND inputs "${ARG_SCHEDULE}")
  endif()

  set(options)
  foreach(keyword IN LISTS values)
    if(DEFINED ARG_${keyword})
      string(TOLOWER ${keyword} option)
      list(APPEND options "--${option}=${ARG_${keyword}}")
    endif()
  endforeach()
  foreach(knob IN LISTS ARG_KNOBS)
    list(APPEND options "--knob=${knob}")
  endforeach()
  foreach(folder IN LISTS ARG_INCLUDE_DIRS)
    cmake_path(ABSOLUTE_PATH folder)
    list(APPEND options "--include=${folder}")
  endforeach()
  foreach(plugin IN LISTS ARG_PLUGINS)
    if(TARGET "${plugin}")
      list(APPEND options "--plugin=$<TARGET_FILE:${plugin}>")
    else()
      cmake_path(ABSOLUTE_PATH plugin)
      list(APPEND options "--plugin=${plugin}")
    endif()
    list(APPEND inputs "${plugin}")
  endforeach()

  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${name}.rota")
  set(stem "${folder}/${name}")
  file(MAKE_DIRECTORY "${folder}")
  add_custom_command(OUTPUT "${stem}.o" "${stem}.h"
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${folder}"
    COMMAND Rota::rota compile "${payload}" --emit=obj -o "${stem}.o"
      --depfile "${stem}.d" ${options} ${ARG_OPTIONS}
    DEPENDS ${inputs} Rota::rota Rota::Compiler
    DEPFILE "${stem}.d"
    COMMENT "Compiling the Rota kernel ${name}"
    VERBATIM)

  set(kind STATIC)
  if(ARG_SHARED)
    set(kind SHARED)
  endif()
  set(language CXX)
  if(CMAKE_C_COMPILER_LOADED)
    set(language C)
  endif()
  add_library(${name} ${kind} "${stem}.o" "${stem}.h")
  set_target_properties(${name} PROPERTIES
    LINKER_LANGUAGE ${language} PUBLIC_HEADER "${stem}.h")
  target_include_directories(${name} INTERFACE "$<BUILD_INTERFACE:${folder}>")
  target_link_libraries(${name} PRIVATE m ${CMAKE_DL_LIBS})
endfunction()
