"""Many hands at once. These modules import NumPy, so they are loaded on first use."""
