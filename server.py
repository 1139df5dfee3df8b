"""The dashboard: `solara run server.py`."""

from dashboard.app import Layout, Page

__all__ = ["Layout", "Page"]
