add_library(RotaPlugin MODULE Plugin.cpp)
rota_use_mlir(RotaPlugin)
target_link_libraries(RotaPlugin PRIVATE Rota)
set_target_properties(RotaPlugin PROPERTIES
  DEFINE_SYMBOL ""
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
