# The register tile and the cache blocks of cpu/matmul.
#   rota tune cpu-matmul.yaml --payload mine.mlir --output-dir tuned
payloads: matmul.mlir
schedule: cpu/matmul
knobs:
  mr: {from: 2, to: 14}
  nr: [8, 16, 24, 32, 48, 64]
  kc: [64, 128, 192, 256, 384, 512, 768, 1024]
  nc: [32, 64, 128, 256, 512, 1024]
  mc: [24, 48, 96, 192, 384, 1536]
constraints:
  # The tile of C fits the registers, and fills at least a quarter of them.
  - mr * nr * 4 < target.vector_registers * target.vector_bytes
  - mr * nr * 16 >= target.vector_registers * target.vector_bytes
  # The packed block of B fits L2.
  - kc * nc * 4 <= target.l2_bytes
search: {trials: 120}
