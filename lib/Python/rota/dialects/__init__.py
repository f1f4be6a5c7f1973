"""Op builders, generated from ODS, with the names of upstream's `mlir.dialects`."""
