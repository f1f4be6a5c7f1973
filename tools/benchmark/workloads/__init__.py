"""Whole workloads under `auto`, beside the frameworks."""
