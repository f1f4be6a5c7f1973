find_package(nlohmann_json REQUIRED)

rota_add_library(RotaRuntime NO_LLVM
  ElementType.cpp
  Signature.cpp
)
target_link_libraries(RotaRuntime PRIVATE nlohmann_json::nlohmann_json)
