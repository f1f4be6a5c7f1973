"""What travels in a bundle. It needs only PyTorch, NumPy and Triton."""
