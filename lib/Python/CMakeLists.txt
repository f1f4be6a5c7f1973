find_package(Python3 3.11 COMPONENTS Interpreter Development.Module)
if(NOT Python3_FOUND)
  message(FATAL_ERROR "The Python package needs Python 3.11 or later, with its "
    "headers (python3-dev). -DROTA_BUILD_PYTHON=OFF builds all else.")
endif()

# Debian's Python looks here if the prefix is /usr.
set(package lib/python3/dist-packages/rota)

add_library(RotaPython MODULE
  Native/Array.cpp
  Native/Call.cpp
  Native/DeviceScope.cpp
  Native/Module.cpp
  Native/Scalar.cpp
  Native/Threads.cpp
)
target_include_directories(RotaPython SYSTEM PRIVATE ${Python3_INCLUDE_DIRS})
target_compile_definitions(RotaPython PRIVATE
  Py_LIMITED_API=0x030b0000 PY_SSIZE_T_CLEAN)
target_compile_options(RotaPython PRIVATE $<$<CONFIG:Release>:-O2>)
target_link_libraries(RotaPython PRIVATE RotaRuntime)
# Other extensions may bring any C++ runtime, so it keeps its own to itself.
target_link_options(RotaPython PRIVATE -static-libstdc++ LINKER:--exclude-libs,ALL)
set_target_properties(RotaPython PROPERTIES
  PREFIX "" OUTPUT_NAME _native SUFFIX .abi3.so
  CXX_VISIBILITY_PRESET hidden
  INSTALL_RPATH ""
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${package})

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/rota
  rota/*.py rota/*.pyi rota/py.typed)
foreach(source IN LISTS sources)
  rota_link_into_build(rota/${source} ${package}/${source})
endforeach()

file(GLOB_RECURSE inputs CONFIGURE_DEPENDS
  Builders/*.py rota/dialects/*.py ${PROJECT_SOURCE_DIR}/include/rota/*.td)
set(builders ${CMAKE_CURRENT_BINARY_DIR}/generated/rota)
add_custom_command(OUTPUT builders.stamp
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${builders}
  COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/Builders/generate.py
    ${LLVM_TOOLS_BINARY_DIR} ${builders}
    ${PROJECT_SOURCE_DIR}/include ${MLIR_INCLUDE_DIRS}
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${builders}
    ${PROJECT_BINARY_DIR}/${package}
  COMMAND ${CMAKE_COMMAND} -E touch builders.stamp
  DEPENDS ${inputs}
  COMMENT "Generating Python's op builders"
  VERBATIM)
add_custom_target(RotaPythonBuilders ALL DEPENDS builders.stamp)

# rota_install_python(DESTINATION INSTALL_OPTION...)
function(rota_install_python destination)
  install(TARGETS RotaPython LIBRARY DESTINATION ${destination} ${ARGN})
  install(DIRECTORY rota/ ${builders}/ DESTINATION ${destination} ${ARGN}
    PATTERN __pycache__ EXCLUDE)
endfunction()
rota_install_python(${package} COMPONENT Python)
# In a wheel, the package's own folder is the prefix.
rota_install_python(. COMPONENT Wheel EXCLUDE_FROM_ALL)
