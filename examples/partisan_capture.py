"""How many partisans capture a network of allies, and does a closed form predict it?

The experiment is in partisan-capture.toml.
"""

import networkx as nx
import numpy as np
from scipy import stats
from scipy.sparse import csr_array
from scipy.sparse.linalg import eigs

from models import MediaBiasModel, outcome


class PartisanCapture(MediaBiasModel):
    """Allies learn about a coin, while partisans among them are sure of another bias."""

    @outcome("Captured by the partisans")
    def captured(self) -> bool:
        return bool(np.allclose(self.beliefs @ self.theta, self.partisan_bias, rtol=0, atol=1e-9))

    @outcome("Capture is predicted")
    def predicted(self) -> bool:
        return self.margin() < 0

    @outcome("KL(θ₀ ‖ θp) + ln ρ(W)")
    def margin(self) -> float:
        """How fast evidence feeds the truth, less how fast the partisans drain it away."""
        links = nx.to_numpy_array(self.grid.network().to_graph())
        rate, is_open = self.learning_rate, ~self.values_of("is_partisan")
        mixing = (1 - rate) * np.eye(len(links)) + rate * links / links.sum(axis=1, keepdims=True)
        among_the_open = csr_array(mixing[is_open][:, is_open])
        [radius], _ = eigs(among_the_open, k=1, v0=np.ones(is_open.sum()))
        truth, claim = ([bias, 1 - bias] for bias in (self.true_bias, self.partisan_bias))
        return stats.entropy(truth, claim) + np.log(abs(radius))
