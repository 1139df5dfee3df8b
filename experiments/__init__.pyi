from .api import sensitivity as sensitivity
from .api import sweep as sweep
from .designs.sampling import Between as Between
from .errors import SweepError as SweepError
from .storage.results import read_table as read_table
