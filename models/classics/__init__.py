"""The models that the three papers argue with. Each file is a start for one of your own."""
