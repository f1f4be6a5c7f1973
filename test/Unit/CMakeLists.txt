find_package(GTest REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *Test.cpp)
rota_add_executable(RotaTests ${sources} LINK GTest::gmock_main)
set_target_properties(RotaTests PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
