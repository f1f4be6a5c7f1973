# What `cmake --install` puts in a prefix. Every path between its parts is
# relative, and fixed, as the code finds the scripts and the simulator by them.

include(CMakePackageConfigHelpers)

set_target_properties(Rota PROPERTIES EXPORT_NAME Compiler)
set_target_properties(RotaRuntime PROPERTIES EXPORT_NAME Runtime)
set_target_properties(RotaSimulator PROPERTIES EXPORT_NAME Simulator)
set_target_properties(RotaPlugin PROPERTIES EXPORT_NAME Plugin)
# These need no LLVM, and so no path to it.
set_target_properties(RotaSimulator rota-runner PROPERTIES INSTALL_RPATH "")
target_compile_features(Rota INTERFACE cxx_std_20)
target_compile_features(RotaRuntime INTERFACE cxx_std_20)
# Naming MLIR's files spares users its CMake package, which needs C enabled.
get_target_property(mlir_library MLIR LOCATION)
get_target_property(llvm_library LLVM LOCATION)
target_link_libraries(Rota INTERFACE
  $<INSTALL_INTERFACE:${mlir_library}> $<INSTALL_INTERFACE:${llvm_library}>)
target_include_directories(Rota INTERFACE
  "$<INSTALL_INTERFACE:${MLIR_INCLUDE_DIRS}>"
  "$<INSTALL_INTERFACE:${LLVM_INCLUDE_DIRS}>")

add_custom_target(RotaInstalled)
add_dependencies(RotaInstalled
  RotaPlugin rota rota-ir-server rota-lsp-server rota-opt rota-runner)
if(ROTA_BUILD_PYTHON)
  add_dependencies(RotaInstalled RotaPython RotaPythonBuilders)
endif()

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME Native)
install(TARGETS rota rota-lsp-server rota-opt rota-runner EXPORT Rota
  DESTINATION bin)
install(TARGETS Rota EXPORT Rota
  LIBRARY DESTINATION lib NAMELINK_COMPONENT Links
  INCLUDES DESTINATION include)
install(TARGETS RotaPlugin RotaRuntime EXPORT Rota
  DESTINATION lib INCLUDES DESTINATION include)
install(TARGETS RotaSimulator EXPORT Rota
  LIBRARY DESTINATION lib/rota/simulator NAMELINK_COMPONENT Links
  INCLUDES DESTINATION include)
install(TARGETS rota-ir-server DESTINATION lib/rota)

install(DIRECTORY include/rota ${PROJECT_BINARY_DIR}/include/rota
  DESTINATION include
  FILES_MATCHING PATTERN *.h PATTERN *.td PATTERN *.h.inc
  PATTERN CMakeFiles EXCLUDE)
install(DIRECTORY transform-scripts DESTINATION share/rota
  FILES_MATCHING PATTERN *.mlir PATTERN *.yaml)
install(FILES README.md DESTINATION share/doc/rota)
install(DIRECTORY docs DESTINATION share/doc/rota)

set(package_dir lib/cmake/Rota)
configure_file(${CMAKE_CURRENT_LIST_DIR}/package/RotaConfig.cmake.in
  package/RotaConfig.cmake @ONLY)
# A later release runs whatever was written for an earlier one.
write_basic_package_version_file(package/RotaConfigVersion.cmake
  COMPATIBILITY AnyNewerVersion)
install(EXPORT Rota NAMESPACE Rota:: FILE RotaTargets.cmake
  DESTINATION ${package_dir})
install(FILES
  ${CMAKE_CURRENT_LIST_DIR}/package/RotaAddKernel.cmake
  ${CMAKE_CURRENT_LIST_DIR}/package/RotaAddPlugin.cmake
  ${PROJECT_BINARY_DIR}/package/RotaConfig.cmake
  ${PROJECT_BINARY_DIR}/package/RotaConfigVersion.cmake
  DESTINATION ${package_dir})
