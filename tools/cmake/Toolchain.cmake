# Defaults that must be set before project(). The user's own choices win.

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type")
endif()

if(NOT CMAKE_CXX_COMPILER AND NOT DEFINED ENV{CXX})
  find_program(ROTA_DEFAULT_CXX clang++-22)
  find_program(ROTA_DEFAULT_CC clang-22)
  if(ROTA_DEFAULT_CXX AND ROTA_DEFAULT_CC)
    set(CMAKE_CXX_COMPILER ${ROTA_DEFAULT_CXX})
    set(CMAKE_C_COMPILER ${ROTA_DEFAULT_CC})
  endif()
endif()

find_program(ROTA_CCACHE ccache)
if(ROTA_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  # ccache handles a precompiled header only with these checks relaxed.
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env
    CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime
    ${ROTA_CCACHE})
endif()
