"""Does a PyTorch-compatible library behave like PyTorch, and is it faster?"""
