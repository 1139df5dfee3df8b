"""The code behind a sweep: hashed, to notice a change, and packed, to reach other processes."""
