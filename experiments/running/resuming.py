"""Makes a folder ready for an experiment's runs, if they would belong with those that it holds."""

from experiments.running.admission import refusal
from experiments.running.dispatch import Perform
from experiments.running.experiment import Experiment
from experiments.running.replay import replay
from experiments.storage import manifest
from experiments.storage.manifest import Manifest
from experiments.storage.spans import Span, within, without
from experiments.storage.store import Store


def resume(
    experiment: Experiment, perform: Perform, timeout: float | None
) -> tuple[Store, list[Span]]:
    """The folder's store and the runs to do, failed ones included. A refusal changes nothing."""
    out, stored, code = experiment.out, experiment.stored or {}, experiment.code()
    store = Store(out, experiment.fit.whole, experiment.job.tables)
    asked, failed = experiment.asked(), store.failed()
    succeeded = without(store.stored(), failed)
    missing = without(asked, succeeded)

    # Hashes from another release or another Python say nothing of whether results have changed.
    is_comparable = stored.get("hashed_by") == code["hashed_by"]
    if succeeded and is_comparable:
        for name, now in code["sources"].items():
            if stored["sources"].get(name, now) != now:
                raise refusal(out, f"was made with a rule that has since changed ({name})")
        code["sources"] = stored["sources"] | code["sources"]
    # Even with nothing to add, stored rows must not pass for those of a class that has changed.
    replayable = [span for span in succeeded if experiment.can_run(span)]
    if replayable and (missing or experiment.job.users_classes):
        replay(store, replayable, perform, is_comparable)

    updated = stored | experiment.description()
    if missing:
        updated |= _with_history(code, stored) | {
            "timeout": timeout,
            "compiled": experiment.job.compiled,
        }
    # Stored rows take the order and the columns that new ones will have, before any join them.
    is_outdated = updated.get("design") != stored.get("design") or (missing and not is_comparable)
    if (retried := within(failed, asked)) or is_outdated:
        store.merge(leaving_out=retried)
    if updated != stored:
        manifest.write(out, updated)
    return store, missing


def _with_history(code: Manifest, stored: Manifest) -> Manifest:
    """`versions` stay those that the sweep began under."""
    first, later = stored.get("versions", code["versions"]), stored.get("resumed_with", [])
    if code["versions"] in (first, *later):
        return code | {"versions": first}
    return code | {"versions": first, "resumed_with": [*later, code["versions"]]}
