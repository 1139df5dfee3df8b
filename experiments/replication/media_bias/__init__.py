"""The media-bias paper: beliefs that are stable and turbulent by turns."""

from functools import partial

from experiments.replication.media_bias import (
    census,
    claims_dwell,
    claims_large,
    claims_small,
    figures_beliefs,
    figures_census,
    figures_dwell,
    figures_large,
    new_types,
)
from experiments.replication.media_bias.studies import STUDIES
from experiments.replication.paper import Paper, Table

PAPER = Paper(
    name="media-bias",
    title="Media bias",
    citation=(
        "Low and Melatos (2022), “Vacillating about media bias: changing one's mind intermittently "
        "within a network of political allies and opponents”, Physica A 604, 127829."
    ),
    remark=(
        "The paper does not say how many stable eras make an agent intermittent; we use 50, which "
        "was calibrated to its census. It sorts Types A, B and C by eye, and we by a rule on the "
        "beliefs that break each era. Counts of networks have no interval, and many rest on a "
        "single run, so another seed gives other counts."
    ),
    studies=STUDIES,
    claims=(
        *claims_small.CENSUS_CLAIMS,
        *claims_dwell.DWELL_CLAIMS,
        *claims_large.COUNT_CLAIMS,
        *claims_large.EXPONENT_CLAIMS,
        *claims_small.APPENDIX_CLAIMS,
        *claims_small.FIVE_AGENT_CLAIMS,
    ),
    plots=(
        *figures_census.PLOTS,
        *figures_beliefs.PLOTS,
        *figures_dwell.PLOTS,
        *figures_large.PLOTS,
    ),
    tables=(
        *(
            Table(
                f"census-{size}",
                f"every network of {size} agents, with its rate of intermittency and its types.",
                partial(census.networks, size=size),
            )
            for size in (4, 5)
        ),
        Table(
            "untyped-runs",
            "five-agent runs of no type, with their seeds and the two biases in play.",
            new_types.extended,
        ),
    ),
)
