"""The priors, signals and partisans that the learners are given."""

import json
from functools import cached_property
from typing import Any

import numpy as np

import networks
from models import starting_values
from models.input_files import read_once
from models.media_bias import priors
from models.network_parameters import NetworkParameters
from models.parameters import ParameterError
from models.starting_values import is_file, is_table, reported_as
from networks.notation import FIGURE_LINKS
from rules.learning import likeliest_bias

MAX_BELIEF_CELLS = 50_000_000  # agents × bins


class MediaBiasInputs(NetworkParameters):
    @cached_property
    def theta(self) -> np.ndarray:
        """The bias that each bin stands for."""
        steps = np.arange(self.n_bins)
        last = self.n_bins - 1
        return _read_only(steps / last if self.signal_type == "coin" else (2 * steps - last) / last)

    @cached_property
    def given_signals(self) -> np.ndarray | None:
        if self.signals is None:
            return None
        with reported_as("signals"):
            given = self.signals
            if is_file(given):
                signals = read_once(networks.read_signals, given)
            else:
                signals = np.array(given, float)
            if signals.ndim != 1 or not len(signals):
                raise self.not_allowed("signals", given)
            low, high = (0, 1) if self.signal_type == "coin" else (1, 6)
            wrong = np.flatnonzero(~np.isin(signals, np.arange(low, high + 1)))
            if len(wrong):
                raise ValueError(
                    f"signal number {wrong[0] + 1} is {signals[wrong[0]]:g}, but with signal_type="
                    f"{self.signal_type!r} each is a whole number from {low} to {high}"
                )
        return _read_only(signals.astype(np.int64))

    @cached_property
    def given_priors(self) -> np.ndarray | None:
        """Agents × bins, each row summing to 1, unless each run draws its own."""
        choice = self.priors if isinstance(self.priors, str) else None
        if choice == "drawn":
            return None
        with reported_as("priors"):
            if choice == "figure":
                fits = isinstance(self.network, str) and self.network in FIGURE_LINKS
                self.require(fits, "priors", "needs network to be 'type_a', 'type_b' or 'type_c'")
                return priors.of_figure(self.network, self.theta)
            if is_table(self.priors):
                return priors.from_table(self._prior_table, self.labels, self.theta)
            return priors.from_array(np.array(self.priors, float), self.labels, self.theta)

    @cached_property
    def partisan_bins(self) -> dict[int, int]:
        """The bin that each partisan is sure of, by place in node order."""
        given = self.partisans
        if given is None:
            return {}
        with reported_as("partisans"):
            if isinstance(given, str) and given.lstrip().startswith("{"):
                given = json.loads(given)
            if is_file(given) or hasattr(given, "columns"):
                table = starting_values.as_table(given, "bias", self.labels, self.labels)
                biases = starting_values.table_column(table, "bias", "theta", "θ")
                pairs = zip(self.labels, biases, strict=True)
                given = {node: bias for node, bias in pairs if not np.isnan(bias)}
            if not hasattr(given, "items"):
                raise self.not_allowed("partisans", given)
            return {
                self.node_number("partisans", node): priors.bin_of(float(bias), self.theta)
                for node, bias in given.items()
            }

    @cached_property
    def _prior_table(self) -> Any:
        return starting_values.as_table(self.priors, "mean", self.labels)

    def ruled_out(self) -> dict[str, str]:
        reasons = super().ruled_out()
        if self.given_network is not None and self.given_network.signs is not None:
            reasons["opponent_share"] = "the network brings its own signs"
        if self.given_signals is not None:
            length = len(self.given_signals)
            if not (self.given("max_steps") and self.max_steps == length):
                reasons["max_steps"] = f"the signals fix it at {length:,}"
        return reasons

    def settle(self) -> None:
        if not is_table(self.priors):
            with reported_as("priors"):
                array = np.array(self.priors, float)
            if array.ndim != 2:
                raise self.not_allowed("priors", self.priors)
            self.size_from(array)
            self._bins_from(array.shape[1])
        if self.given_signals is not None:
            self.derive(max_steps=len(self.given_signals))
        super().settle()
        if is_table(self.priors) and str(self.priors) not in ("drawn", "figure"):
            with reported_as("priors"):
                self._bins_from(len(priors.bin_columns(self._prior_table)))

        if self.signal_type == "coin":
            for name in "true_bias", "rival_bias":
                self.require(getattr(self, name) >= 0, name, "must be from 0 to 1 for a coin")
        elif not self.given("true_bias"):
            self.derive(true_bias=0.1)
        if self.given_signals is not None and not self.given("true_bias"):
            self.derive(true_bias=likeliest_bias(self.given_signals, self.signal_type))
        if self.n_agents * self.n_bins > MAX_BELIEF_CELLS:
            raise ParameterError(
                "n_agents",
                f"n_agents={self.n_agents} with n_bins={self.n_bins} is too large: "
                f"their product may be at most {MAX_BELIEF_CELLS:,}",
            )
        if self.intervention == "partisan" or self.given("partisan_bias"):
            with reported_as("partisan_bias"):
                priors.bin_of(self.partisan_bias, self.theta)
        _ = self.given_priors, self.partisan_bins  # read now, so that faults show before any run

    def _bins_from(self, columns: int) -> None:
        if columns > 1 and not self.given("n_bins"):
            self.derive(n_bins=columns)


def _read_only(array: np.ndarray) -> np.ndarray:
    """Runs share it."""
    array.flags.writeable = False
    return array
