"""The `relayout` group: chains of relayout ops beside a plain copy and NumPy."""
