"""Shorthands, as in upstream's `mlir.extras`."""
