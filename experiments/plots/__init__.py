"""A sweep's figures, and the look that they share with the replication's."""
