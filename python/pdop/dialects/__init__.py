"""Op classes, as in `mlir.dialects`."""
