# The thread tile and the block tile of gpu/matmul. Without a GPU, this writes a bundle for one.
#   rota tune gpu-matmul.yaml --payload mine.mlir --output-dir tuned
payloads: matmul.mlir
schedule: gpu/matmul
target: sm_80
knobs:
  tm: [2, 4, 8]
  tn: [2, 4, 8]
  bm: [32, 64, 128, 256]
  bn: [32, 64, 128, 256]
  bk: [8, 16, 32]
constraints:
  # A block has from 2 to 16 warps.
  - (bm / tm) * (bn / tn) >= 64
  - (bm / tm) * (bn / tn) <= 512
search: {trials: 60}
