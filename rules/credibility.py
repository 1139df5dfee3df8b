"""How a user weighs a message (Fränken and Pilditch 2021, Eq. 1-6 and Table 2).

A message or a belief is +1 to support the hypothesis h and −1 to reject it. Where the paper's text
and its program differ, the defaults follow the program, which produced the published results.
"""

# The source has no record to be judged by.
SOURCE_CREDIBILITY = 0.5


def perceived(agreeing: float, decided: float) -> float:
    """Eq. 4-5:  P(e) or P(t) = the weight of the neighbours who agree with the message,
    over the weight of all who have decided."""
    return agreeing / decided if decided > 0 else SOURCE_CREDIBILITY


def direction(message: int, prior: float, follows_prior: bool) -> int:
    """The sign s in Table 2: the message's or, as the text has it, the side of the prior."""
    if follows_prior:
        return int(prior > 0.5) - int(prior < 0.5)
    return message


def likelihood(sign: int, strength: float, expertise: float, trust: float) -> float:
    """Eq. 2:  P(rep|h) = Σ P(rep|h, e, t) P(e) P(t) = 0.5 + sτ (2P(t) − 1)(1 + P(e))/2.

    That sums Table 2, which is 0.5 ± sτ for an expert and 0.5 ± sτ/2 for anyone else, with + for
    a trustworthy speaker and − for an untrustworthy one.
    """
    return 0.5 + sign * strength * (2 * trust - 1) * (1 + expertise) / 2


def posterior(prior: float, if_true: float) -> float:
    """Eq. 1 and 3:  P(h|rep) = P(h) P(rep|h) / (P(h) P(rep|h) + P(¬h) P(rep|¬h)),
    with P(rep|¬h) = 1 − P(rep|h). If that is 0/0, the prior stands."""
    for_h, against_h = prior * if_true, (1 - prior) * (1 - if_true)
    return for_h / (for_h + against_h) if for_h + against_h > 0 else prior


def declare(probability: float, matching: bool, draw: float) -> int:
    """Eq. 6: support h if P(h|rep) > 0.5 and reject it if below, tossing a coin at 0.5.

    With `matching`, support it with probability P(h|rep). `draw` is uniform in [0, 1).
    """
    if matching or probability == 0.5:
        return 1 if draw < probability else -1
    return 1 if probability > 0.5 else -1
