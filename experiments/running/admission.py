"""Whether an experiment is the one that a folder holds: the same, a part of it, or an extension."""

from pathlib import Path

from experiments.designs.cells import Design
from experiments.designs.growth import Fit, fit
from experiments.designs.subject import Subject
from experiments.errors import SweepError
from experiments.storage import first_release, manifest
from experiments.storage.manifest import Manifest


def admit(out: Path, stored: Manifest, settings: Manifest, wanted: Design, subject: Subject) -> Fit:
    for name in manifest.SETTINGS:
        if stored[name] != settings[name]:
            cause = f"with {name} {stored[name]!r} and not {settings[name]!r}"
            raise refusal(out, f"holds another experiment, {cause}")
    for path, content in wanted.inputs.items():
        if stored["inputs"].get(path, content) != content:
            raise refusal(out, f"was made from {path}, which has since changed")
    if "design" in stored:
        held = manifest.design_in(stored, subject)
    elif stored["design_hash"] == wanted.hash:
        held = wanted
    else:
        _, held = first_release.recover(out, stored, subject, wanted.cells)
    if found := fit(wanted, held):
        return found
    raise refusal(out, f"holds another experiment, {_difference(stored, wanted)}")


def refusal(out: Path, cause: str) -> SweepError:
    return SweepError(f"{out} {cause}. Choose another folder, or delete this one.")


def _difference(stored: Manifest, wanted: Design) -> str:
    for name in stored["parameters"]:
        if not set(wanted.column(name)) >= set(manifest.values_in(stored, name)):
            if wanted.sample == "lhs" and name in wanted.sampled:
                return "and one Latin hypercube does not extend another, as a Sobol sample does"
            return f"with other values of {name}. To add values, give the stored ones too"
    return "with other combinations of the same values"
