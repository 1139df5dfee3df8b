"""The digests of the learners' step as shipped, for which the shortcuts are known to be exact.

After an edit that keeps them exact: `python -m tests.models.shipped_code`.
"""

import networkx as nx

from models import MediaBiasModel
from models.media_bias.shortcuts import SHIPPED_FILE


def digests():
    settings = {"network": "type_a"}, {"signals": [0, 1]}, {"network": nx.empty_graph(2)}
    models = [MediaBiasModel(rng=1, collect_every=0, **values) for values in settings]
    return {digest for model in models for digest in model._driver.step_kernel().digests}


if __name__ == "__main__":
    SHIPPED_FILE.write_text("".join(f"{digest}\n" for digest in sorted(digests())))
