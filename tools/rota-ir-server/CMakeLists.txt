rota_add_executable(rota-ir-server Describe.cpp Requests.cpp rota-ir-server.cpp)
# Only the Python package starts it.
set_target_properties(rota-ir-server PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/rota
  INSTALL_RPATH "$ORIGIN/..;${LLVM_LIBRARY_DIR}")
