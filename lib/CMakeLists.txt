add_subdirectory(Check)
add_subdirectory(Dialect)
add_subdirectory(Interpreter)
add_subdirectory(Report)
add_subdirectory(Runtime)
add_subdirectory(Simulator)
add_subdirectory(Support)
add_subdirectory(Target)
add_subdirectory(Trace)
add_subdirectory(TransformOps)
add_subdirectory(Transforms)
add_subdirectory(Tune)

# All of the above but the simulator, as one library. The tools and the plugins
# that they load must share one copy of each op.
get_property(parts GLOBAL PROPERTY ROTA_LIBRARIES)
list(TRANSFORM parts REPLACE .+ $<TARGET_OBJECTS:\\0> OUTPUT_VARIABLE objects)
add_library(Rota SHARED ${objects})
target_link_libraries(Rota PRIVATE ${parts})
target_link_options(Rota PRIVATE LINKER:-Bsymbolic-functions)
set_target_properties(Rota PROPERTIES
  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
rota_link_into_build(${PROJECT_SOURCE_DIR}/transform-scripts
  share/rota/transform-scripts)

add_subdirectory(Plugin)
if(ROTA_BUILD_PYTHON)
  add_subdirectory(Python)
endif()
