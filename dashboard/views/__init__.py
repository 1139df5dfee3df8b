"""How each model looks on the page. One with no view of its own gets the plain one."""

from dashboard.views.base import View
from dashboard.views.echo_chamber import EchoChamberView
from dashboard.views.election import ElectionView
from dashboard.views.media_bias import MediaBiasView
from dashboard.views.pavlov import PavlovView
from dashboard.views.plain import PlainView
from models import EchoChamberModel, ElectionModel, MediaBiasModel, PavlovModel

__all__ = ["View", "view_for"]

VIEWS: dict[type, type[View]] = {
    MediaBiasModel: MediaBiasView,
    EchoChamberModel: EchoChamberView,
    ElectionModel: ElectionView,
    PavlovModel: PavlovView,
}


def view_for(model: type) -> type[View]:
    return next((VIEWS[base] for base in model.__mro__ if base in VIEWS), PlainView)
