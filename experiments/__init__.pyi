from .designs.grids import Between as Between
from .errors import SweepError as SweepError
from .running.runner import sweep as sweep
from .storage.results import read_table as read_table
