foreach(topic
    Block
    Buffer
    Cubin
    Expression
    Forall
    Fragment
    Group
    Kernel
    Layout
    Loop
    Mapping
    Neighbor
    Pack
    Register
    Softmax
    Structure
    Tile
    Tuning
    Vector
  )
  rota_tablegen(${topic}Ops.td
    ${topic}Ops.h.inc -gen-op-decls
    ${topic}Ops.cpp.inc -gen-op-defs)
endforeach()
