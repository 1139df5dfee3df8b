"""What to run: grids and samples of parameters, and the cells that they come to."""
