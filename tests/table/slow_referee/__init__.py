"""A referee in plain Python, which the compiled one must agree with at every move."""
