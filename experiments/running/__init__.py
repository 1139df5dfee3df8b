"""Doing the runs: here, in other processes or on a cluster."""
