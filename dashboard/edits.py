"""What a change to one setting does to the others."""

from dashboard import shelf
from dashboard.address import Settings, without
from dashboard.plan import Plan, bare_plan
from dashboard.second_run import comparison_in
from dashboard.variants import FILE_OPTIONS
from models.network_parameters import NetworkChoices


def edited(plan: Plan, name: str, text: str) -> Settings:
    if name == "model":
        return {"model": text} | _own_network(plan, text)
    settings = plan.settings | {name: text}
    if name == "network":
        settings = without(settings, *FILE_OPTIONS)
    if redraws_network(plan, name):
        settings = without(settings, "flip", *([] if name == "seed" else ["pick"]))
    if name == "compare" and not text:
        settings = without(settings, "fork")
    compared, value = comparison_in(settings)
    if name == "fork" and text and not plan.fork and compared:
        can_stay = not plan.description.acts_only_at_setup(compared)
        settings = settings if can_stay else without(settings, "compare")
    if not (settings.get("fork") and compared == "intervention" and value != "none"):
        settings = without(settings, "pick")
    if name == "intervention" or (name == "compare" and compared == "intervention"):
        settings = settings | without(_budget_for_one(plan), *settings)
    return settings


def flips_after(plan: Plan, link: tuple[int, int]) -> str:
    """The `flip` setting, with that link flipped once more."""
    return ",".join(f"{one}-{other}" for one, other in sorted(set(plan.flips) ^ {link}))


def picks_after(plan: Plan, agent: int) -> str:
    """The `pick` setting, with that agent added or taken out."""
    return ",".join(map(str, sorted(set(plan.fork.picked if plan.fork else ()) ^ {agent})))


def redraws_network(plan: Plan, name: str) -> bool:
    if name == "seed":
        return not all(getattr(each.parameters, "given_network", None) for each in plan.variants)
    return name in vars(NetworkChoices)


def _own_network(plan: Plan, model: str) -> Settings:
    """A network that was uploaded or typed goes along to another model, as it was being read."""
    declared = model in shelf.titles() and bare_plan({"model": model}).schema.declared
    network = plan.settings.get("network")
    if not (network and declared and "network" in declared):
        return {}
    kept = [] if network in declared["network"].choices else ["network", "directed", "weighted"]
    return {name: plan.settings[name] for name in (*kept, *FILE_OPTIONS) if name in plan.settings}


def _budget_for_one(plan: Plan) -> Settings:
    """Among a handful of agents, the usual budget would reach nobody."""
    size = getattr(plan.variants[0].parameters, "n_agents", 1) if plan.variants else 0
    usual = getattr(plan.schema.declared.get("budget"), "default", 1)
    return {"budget": f"{1 / size:.2g}"} if size and not round(usual * size) else {}
