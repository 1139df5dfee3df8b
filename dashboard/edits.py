"""What a change to one setting does to the others."""

from dashboard.address import Settings, without
from dashboard.plan import Plan
from models.catalog import SHIPPED, find_model
from models.network_parameters import NetworkChoices


def edited(plan: Plan, name: str, text: str) -> Settings:
    if name == "model":
        return {"model": text} | _own_network(plan, text)
    settings = plan.settings | {name: text}
    return without(settings, "flip") if _redraws_network(plan, name) else settings


def flips_after(plan: Plan, link: tuple[int, int]) -> str:
    """The `flip` setting, with that link flipped once more."""
    return ",".join(f"{one}-{other}" for one, other in sorted(set(plan.flips) ^ {link}))


def _own_network(plan: Plan, model: str) -> Settings:
    """A network that was uploaded or typed goes along to another model."""
    network = plan.settings.get("network")
    declared = model in SHIPPED and find_model(model).model.describe().schema.declared.get(
        "network"
    )
    return {"network": network} if network and declared and network not in declared.choices else {}


def _redraws_network(plan: Plan, name: str) -> bool:
    if name == "seed":
        return not all(getattr(each.parameters, "given_network", None) for each in plan.variants)
    return name in vars(NetworkChoices)
