"""Players, advice, and runs of many hands. ``mjfast.table`` holds the public names."""

# That front imports this package, so it must be the one to start, even in a worker process.
import mjfast.table  # noqa: F401
