"""Questions about given hands: waits, discards, claims and readings, singly and in bulk."""
