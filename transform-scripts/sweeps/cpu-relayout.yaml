# The blocking, prefetching and streaming of cpu/relayout.
#   rota tune cpu-relayout.yaml --payload mine.mlir --output-dir tuned
payloads: transpose.mlir
schedule: cpu/relayout
knobs:
  lanes: [4, 8, 16]
  strip_bytes: [256, 1024, 4096, 16384]
  block_rows: [64, 256, 1024, 4096]
  block_columns: [64, 128, 256, 512, 1024]
  prefetch: [0, 64, 128, 512]
  # Always or never.
  stream_above: [0, 1000000000000]
search: {trials: 120}
