add_subdirectory(Fuzz)
add_subdirectory(Unit)

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
configure_file(Unit/lit.site.cfg.py.in Unit/lit.site.cfg.py @ONLY)

# The manual's plugin. Install/prefix.test builds it as a user would, too.
set(example ../docs/examples/plugin)
rota_tablegen(${example}/Commute.td
  Commute.h.inc -gen-op-decls Commute.cpp.inc -gen-op-defs)
add_library(Commute MODULE ${example}/Commute.cpp)
rota_use_mlir(Commute)
target_include_directories(Commute SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
set_target_properties(Commute PROPERTIES DEFINE_SYMBOL "")

# Only a test builds this, and the linter needs its flags.
add_library(RotaOutsideProject OBJECT EXCLUDE_FROM_ALL
  Install/Inputs/project/Compiler.cpp)
rota_use_mlir(RotaOutsideProject)
