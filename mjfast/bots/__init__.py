"""Players, advice, and runs of many hands. ``mjfast.table`` holds the public names."""
