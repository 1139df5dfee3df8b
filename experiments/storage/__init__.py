"""A sweep's folder: its tables, and the record of what they came from."""
