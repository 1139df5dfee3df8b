"""Decides whether an experiment may go on in a folder, and which of its runs are left to do."""

from experiments.errors import SweepError
from experiments.running.dispatch import Perform
from experiments.running.experiment import Experiment
from experiments.running.replay import replay
from experiments.running.sources import differing
from experiments.storage import manifest
from experiments.storage.spans import Span, within, without
from experiments.storage.store import Store


def resume(
    experiment: Experiment, stored: manifest.Manifest | None, perform: Perform
) -> tuple[Store, list[Span]]:
    """The folder's store and the runs to do, failed ones included. A refusal changes nothing."""
    out, wanted = experiment.out, experiment.manifest()
    if stored:
        manifest.check(out, stored, wanted)
    store = Store(out, experiment.design, experiment.job.tables)
    asked = [Span(cell, 0, experiment.runs) for cell in experiment.design.numbers]
    failed = store.failed()
    succeeded = without(store.stored(), failed)
    missing = without(asked, succeeded)
    # Hashes from another release or another Python say nothing of whether results have changed.
    is_comparable = not stored or stored.get("hashed_by") == wanted["hashed_by"]
    if stored and succeeded:
        if is_comparable and (changed := differing(stored["sources"], wanted["sources"])):
            raise SweepError(
                f"{out} was made with a rule that has since changed ({changed[0]}). "
                "Choose another folder, or delete this one."
            )
        # Stored rows must not pass for those of a user's class that has changed, either.
        if missing or experiment.agent_class:
            replay(store, succeeded, perform, is_comparable)
    if missing:
        if (retried := within(failed, asked)) or not is_comparable:
            store.merge(leaving_out=retried)  # which also gives old rows this release's columns
        manifest.write(out, stored, wanted)
    return store, missing
