"""The Mesa models, and what a model of your own is made from."""

import lazy_loader

# Names come from __init__.pyi and load on first use, so that `--help` need not import Mesa.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
