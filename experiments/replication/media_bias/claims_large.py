"""The media-bias paper's claims about 100 agents, among the runs that have intermittency."""

from functools import partial

import numpy as np

from experiments.replication.claims import Claim
from experiments.replication.estimates import quantile, rate
from experiments.replication.media_bias import large_networks
from experiments.replication.media_bias.large_networks import (
    KINDS,
    counts,
    mean_count,
    pooled,
    runs_with,
    shares,
)
from experiments.replication.media_bias.studies import SHARES
from experiments.replication.verdicts import (
    MOST,
    POSITIVE,
    Never,
    about,
    above,
    below,
    between,
    like_sample,
    within,
)

ENOUGH_RUNS = 100  # the paper's number, for each q

COUNT_CLAIMS = (
    Claim(
        "Fig. 4",
        "Intermittent agents at q = 0.01: mean",
        "73",
        about(73),
        partial(mean_count, q=0.01),
        unit="number",
    ),
    Claim(
        "Fig. 4",
        "Intermittent agents at q = 0.01: median",
        "86",
        about(86),
        lambda results: quantile(counts(results, [0.01])),
        unit="number",
    ),
    Claim(
        "Fig. 4",
        "That mean is the highest (less the highest at any other q)",
        "highest",
        POSITIVE,
        large_networks.lead_of_friendliest,
        unit="number",
    ),
    Claim(
        "Fig. 4",
        "The mean is roughly constant from q = 0.1 to 0.5 (at 0.4–0.5, over that at 0.1–0.2)",
        "about 1",
        between(2 / 3, 3 / 2, near=(1 / 2, 2)),
        large_networks.change_over_plateau,
        unit="number",
    ),
    Claim(
        "Fig. 4",
        "Runs at q = 0.1 with more than 60 intermittent agents",
        "8 of 100",
        like_sample(8, 100),
        lambda results: rate(counts(results, [0.1]) > 60),
    ),
    Claim(
        "Fig. 4",
        "Runs at q = 0.2 to 0.5 with more than 48",
        "0 of 400",
        like_sample(0, 400),
        lambda results: rate(counts(results, shares(0.2, 0.5)) > 48),
    ),
    Claim(
        "Fig. 4",
        "The mean falls past q = 0.5 (at 0.5, less at 0.9)",
        "falls",
        POSITIVE,
        lambda results: mean_count(results, 0.5).minus(mean_count(results, 0.9)),
        unit="number",
    ),
    Claim(
        "Fig. 4",
        "Runs at q = 0.99 with exactly one intermittent agent",
        "85 of 100",
        like_sample(85, 100),
        lambda results: rate(counts(results, [0.99]) == 1),
    ),
    Claim(
        "§3.3",
        "Runs at q = 0.99 with more than three",
        "none",
        Never(ENOUGH_RUNS),
        lambda results: rate(counts(results, [0.99]) > 3),
    ),
    Claim(
        "§3.3",
        "Runs with an intermittent agent who has only opponents",
        "none",
        Never(ENOUGH_RUNS),
        partial(runs_with, condition="not has_ally"),
    ),
)

EXPONENT_CLAIMS = (
    Claim(
        "Fig. 7a",
        "The median stable exponent at q = 0.01 (log₁₀ of its size)",
        "−1.7",
        within(-1.7, 0.15),
        partial(pooled, quantity="stable_log_exponent", at=[0.01], statistic=np.median),
        unit="number",
    ),
    Claim(
        "Fig. 7a",
        "The same over all larger q",
        "−2.3 to −2.1",
        within(-2.2, 0.15),
        partial(pooled, quantity="stable_log_exponent", at=SHARES[1:], statistic=np.median),
        unit="number",
    ),
    *(
        Claim(
            "Fig. 7b",
            f"Turbulent eras lengthen towards q = {end} (median log₁₀ exponent at q = 0.4–0.6, "
            f"less at {at[0]}–{at[-1]})",
            "they lengthen",
            POSITIVE,
            lambda results, at=at: pooled(  # type: ignore[misc]
                results, "turbulent_log_exponent", shares(0.4, 0.6), np.median
            ).minus(pooled(results, "turbulent_log_exponent", at, np.median)),
            unit="number",
        )
        for end, at in ((0, shares(0.01, 0.1)), (1, shares(0.9, 0.99)))
    ),
    *(
        Claim(
            "Fig. 7c",
            f"Agents with exponential {kind} times at q = 0.01",
            "nearly 80%",
            about(0.8),
            partial(pooled, quantity=f"{kind}_exponential", at=[0.01]),
        )
        for kind in KINDS
    ),
    *(
        Claim(
            "Fig. 7c",
            f"Agents with exponential {kind} times at q = {at[0]} to {at[-1]}",
            published,
            test,
            partial(pooled, quantity=f"{kind}_exponential", at=at),
        )
        for kind, at, published, test in (
            ("stable", shares(0.1, 0.7), "over 50%", above(0.5, near=0.4)),
            ("stable", shares(0.8, 0.99), "under 50%", below(0.5, near=0.6)),
            ("turbulent", shares(0.1, 0.99), "over 50%", above(0.5, near=0.4)),
        )
    ),
    *(
        Claim(
            "Fig. 7c",
            f"At q = {at[0]} to {at[-1]}, {more} times are exponential more often than {less} ones",
            "more often",
            POSITIVE,
            partial(pooled, quantity=f"{more}_exponential - {less}_exponential", at=at),
            unit="points",
        )
        for more, less, at in ((*KINDS, shares(0.01, 0.7)), (*KINDS[::-1], shares(0.8, 0.99)))
    ),
    Claim(
        "Fig. 7d",
        "Where both are exponential, stable eras are the shorter",
        "in general",
        MOST,
        partial(pooled, quantity="stable_is_briefer", at=SHARES),
    ),
    Claim(
        "Fig. 7d",
        "Runs at q = 0.99 with an exception to that",
        "none",
        Never(ENOUGH_RUNS),
        partial(
            runs_with, condition="stable_is_briefer == 0", among="q == 0.99 and both_exponential"
        ),
    ),
    Claim(
        "§5",
        "Turbulent eras are long too (median over agents of the mean length)",
        "100 steps or more",
        above(100, near=50),
        partial(pooled, quantity="turbulent_mean", at=SHARES, statistic=np.median),
        unit="number",
    ),
)
