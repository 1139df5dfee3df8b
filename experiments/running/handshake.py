"""Meets a Dask cluster, and checks its versions: where they differ, Dask hangs or workers die."""

import asyncio
import sys
import uuid
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import distributed

from experiments.errors import SweepError

CONNECT_SECONDS = 10


def connect(address: str) -> Any:
    """The versions are asked for first, as a client hangs on a scheduler of another one."""

    async def versions() -> dict[str, Any]:
        security = distributed.Security().get_connection_args("client")
        scheduler = distributed.rpc(address, timeout=CONNECT_SECONDS, connection_args=security)
        async with scheduler:
            return await asyncio.wait_for(scheduler.versions(), 2 * CONNECT_SECONDS)

    try:
        with ThreadPoolExecutor(1) as thread:  # a notebook's own thread already has a loop
            packages = thread.submit(asyncio.run, versions()).result()["packages"]
    except (OSError, ValueError) as error:
        raise SweepError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    check_versions("the Dask scheduler", packages)
    return distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)


def watch_arrivals(client: Any) -> str:
    """Have the scheduler log each worker's versions, under the topic returned.

    A worker of another version dies at its first task, before it could be asked.
    """
    topic = f"opinion-lab-{uuid.uuid4().hex}"

    class Arrivals(distributed.SchedulerPlugin):  # local, so that it travels whole
        async def start(self, scheduler: Any) -> None:
            for worker in scheduler.workers:
                self.add_worker(scheduler, worker)

        def add_worker(self, scheduler: Any, worker: str) -> None:
            scheduler.log_event(topic, (worker, scheduler.workers[worker].versions["packages"]))

    client.register_plugin(Arrivals(), name=topic)
    return topic


def check_versions(who: str, theirs: dict[str, str]) -> None:
    python = "{}.{}".format(*sys.version_info)
    for name, ours in (("distributed", distributed.__version__), ("python", python)):
        if not f"{theirs[name]}.".startswith(f"{ours}."):
            raise SweepError(
                f"{who} has {name} {theirs[name]}, and this process has {ours}. "
                "Install the same version everywhere."
            )
