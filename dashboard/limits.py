"""What one tab may ask for. A class shares one server, so these are far below the models' own."""

# The highest value of each parameter that drives a run's time or memory.
HIGHEST = {
    "n_agents": 5_000,
    "attachment": 5_000,
    "mean_degree": 5_000,
    "ties": 5_000,
    "n_bins": 101,
    "n_candidates": 30,
    "ghost_rank": 30,
    "repeats": 100,
    "stories": 1_000,
    "max_steps": 10_000_000,
}
MAX_NODES = HIGHEST["n_agents"]
MAX_LINKS = 400_000
MAX_ERAS = 4_000_000  # in a media-bias run's log, the one record that grows with the steps
MAX_TEXT = 2_000  # characters in one setting
MAX_UPLOAD_BYTES = 8_000_000
MAX_UNPACKED_BYTES = 40_000_000  # of a file that is zipped
MOST_UPLOADS = 12  # that a tab remembers, for Back
MAX_DOWNLOAD_CELLS = 2_000_000
MAX_REPEATS = 10_000
MAX_POINTS = 101  # on a curve of Explore
MAX_EXPLORED_RUNS = 50_000
MAX_STEPS_PER_FRAME = 10_000
MAX_FRAMES_PER_SECOND = 60

MOST_DRAWN_LINKS = 8_000
MOST_FLIPPABLE_LINKS = 120
# A request stops working after this long, so that Pause and other students' tabs get their turn.
SLICE_SECONDS = 0.015
