"""Running joblib's tasks on a Dask cluster."""

import logging
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from typing import Any

from euchre_sim import __version__
from euchre_sim.errors import EuchreError, InputError

_SECONDS_TO_CONNECT = 3
_SECONDS_FOR_A_WORKER = 10


@contextmanager
def cluster(address: str) -> Iterator[int]:
    """A context in which joblib works on the cluster. It gives the number of tasks that can run at once."""
    from joblib import parallel_config

    with _client(address) as client:
        from distributed import KilledWorker
        from distributed.comm.core import CommClosedError

        threads = max(sum(client.nthreads().values()), 2)
        try:
            with parallel_config("dask", n_jobs=threads, client=client) as config:
                # If joblib counted for itself and found one worker left, it would do all the work in this process.
                # It does not promise that this can be overwritten, so the `cluster` extra stops at its tested version.
                config["backend"].effective_n_jobs = lambda _: threads
                yield threads
        except (KilledWorker, CommClosedError, CancelledError) as error:
            raise EuchreError(f"The cluster at {address} failed: {error}.") from error


def check_cluster(address: str) -> None:
    """Refuses a cluster that cannot be reached, has no worker, or would play by another version."""

    def installed() -> str:  # a local function travels whole, so it runs where the package is missing
        try:
            import euchre_sim
        except ImportError:
            return "no euchre-sim"
        return f"euchre-sim {euchre_sim.__version__}"

    with _client(address) as client:
        try:
            client.wait_for_workers(1, timeout=_SECONDS_FOR_A_WORKER)
        except TimeoutError:
            raise InputError(f"The scheduler at {address} has no workers. Start one: dask worker {address}") from None
        for worker, found in client.run(installed, on_error="ignore").items():
            if found != installed():
                raise InputError(f"The worker at {worker} has {found}. Install euchre-sim {__version__} there.")


def _client(address: str) -> Any:
    try:
        import dask.config
        from distributed import Client
    except ImportError:
        raise InputError(
            "--scheduler needs Dask, from the extra euchre-sim[cluster]. In a clone: uv tool install '.[cluster]'"
        ) from None
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    try:
        if not address.strip():
            raise ValueError("no address")
        with dask.config.set({"distributed.comm.timeouts.connect": _SECONDS_TO_CONNECT}):
            return Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError, TypeError):
        raise InputError(
            f"No Dask scheduler answers at {address!r}. Give the address that `dask scheduler` printed, "
            "such as tcp://127.0.0.1:8786."
        ) from None
