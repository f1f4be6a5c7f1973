payloads: matmul.mlir
schedule: knobs.mlir
search: {strategy: grid}
