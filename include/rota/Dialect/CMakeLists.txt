rota_tablegen(RotaOps.td
  RotaDialect.h.inc -gen-dialect-decls
  RotaDialect.cpp.inc -gen-dialect-defs
  RotaOps.h.inc -gen-op-decls
  RotaOps.cpp.inc -gen-op-defs)
rota_tablegen(CollectiveOps.td
  CollectiveOps.h.inc -gen-op-decls
  CollectiveOps.cpp.inc -gen-op-defs)
rota_tablegen(RelayoutOps.td
  RelayoutOps.h.inc -gen-op-decls
  RelayoutOps.cpp.inc -gen-op-defs)
rota_tablegen(StreamOps.td
  StreamOps.h.inc -gen-op-decls
  StreamOps.cpp.inc -gen-op-defs)
rota_tablegen(RotaAttrs.td
  RotaAttrs.h.inc -gen-attrdef-decls
  RotaAttrs.cpp.inc -gen-attrdef-defs)
rota_tablegen(TileMoveOps.td
  TileMoveOps.h.inc -gen-op-decls
  TileMoveOps.cpp.inc -gen-op-defs)
