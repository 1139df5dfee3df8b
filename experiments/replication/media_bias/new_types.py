"""Five-agent runs whose intermittent agents are all of no known type: what are they doing?"""

from functools import cache

import numpy as np
import pandas as pd

from experiments.replication.estimates import Estimate, rate
from experiments.replication.media_bias import census, sketches
from experiments.replication.media_bias.studies import CENSUS
from experiments.replication.studies import Results
from rules.eras import TYPE_MAJORITY, TYPES

MOST_EXTENDED = 200
EXTENDED_STEPS = 10**6
SAMPLED_STEPS = range(10_000, 100_001, 500)  # by then, the beliefs have narrowed to a few bins


@cache
def extended(results: Results) -> pd.DataFrame:
    """Such runs, taken ten times as far. A row for the agent that had the most eras in each.

    An agent also has no type if its eras are split between A, B and C, so `unexplained` asks that
    most of the eras themselves fit none. `lasting` is true if they go on into the last tenth.
    `home` and `rival` are the two biases that the agent believes most, on average.
    """
    runs = census.intermittent_runs(results, 5).query(census.OF_NO_TYPE)
    rows = []
    for run in runs.head(MOST_EXTENDED).itertuples():
        model = CENSUS[5].start({"network": run.network, "max_steps": EXTENDED_STEPS}, run.seed)
        beliefs = sketches.history(model, SAMPLED_STEPS)["belief"].mean(axis=0)
        place = int(model.values_of("era_votes").sum(axis=1).argmax())
        home, rival = model.theta[np.argsort(-beliefs[place])[:2]].round(9)
        model.run()
        votes = model.values_of("era_votes")[place]
        places, starts, _ = model.stable_eras().T
        unexplained = votes[TYPES.index("other")] >= TYPE_MAJORITY * votes.sum()
        lasting = np.any(starts[places == place] > 0.9 * EXTENDED_STEPS)
        agent = model.node_labels[place]
        rows.append((run.network, run.seed, agent, home, rival, unexplained, lasting))
    columns = ["network", "seed", "agent", "home", "rival", "unexplained", "lasting"]
    return pd.DataFrame(rows, columns=columns)


def lasting_and_unexplained(results: Results) -> Estimate:
    runs = extended(results)
    return rate(runs["unexplained"] & runs["lasting"])
