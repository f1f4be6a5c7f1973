find_package(nlohmann_json REQUIRED)

rota_add_library(RotaLaunchFile NO_LLVM
  Field.cpp
  Read.cpp
  Run.cpp

  LINK
  RotaRuntime
)
target_include_directories(RotaLaunchFile PRIVATE ..)
target_link_libraries(RotaLaunchFile PRIVATE nlohmann_json::nlohmann_json)
