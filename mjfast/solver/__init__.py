"""Goals and chances: how far a hand is from the wins that count, and how likely to reach one."""
