"""A small repeat, which shows whether a user's code decides from its view alone."""

import contextlib
import io
import random
import time
from collections.abc import Iterator

import numpy as np

from euchre_sim.engine.choices import Decision
from euchre_sim.engine.hand import Decider
from euchre_sim.engine.rules import Rules
from euchre_sim.players.situations import sample_views
from euchre_sim.players.strategy import PolicySet
from euchre_sim.players.user_code.asking import UserPolicy

_BATCHES = (2, 16, 128)  # of hands: the small ones come first, so that slow code is asked a little of everything
_SECONDS = 0.15


def unrepeatable(code: PolicySet, others: Decider, rules: Rules, *, in_games: bool) -> Decision | None:
    """A decision that came out differently when asked again in another order. Only a copy of the code is asked."""
    views = (view for deals in _BATCHES for view in sample_views(deals, others, rules, in_games=in_games))
    source = next(policy.source for policy in code.policies.values() if isinstance(policy, UserPolicy))
    with _leaving_no_trace(), contextlib.suppress(Exception):  # the run itself will report a fault in the code
        copy, asked, until = source.copy(), [], 0.0
        for view in views:
            if isinstance(code.policies.get(view.decision), UserPolicy):
                until = until or time.monotonic() + _SECONDS
                asked.append((view, UserPolicy(copy, view.decision)(view.take(np.arange(len(view))))))
                if time.monotonic() > until:
                    break
        for view, answers in reversed(asked):
            again = UserPolicy(copy, view.decision)(view.take(np.arange(len(view))[::-1]))
            if not np.array_equal(again[::-1], answers):
                return view.decision
    return None


@contextlib.contextmanager
def _leaving_no_trace() -> Iterator[None]:
    states = random.getstate(), np.random.get_state()  # noqa: NPY002
    try:
        with contextlib.redirect_stderr(io.StringIO()):  # where a strategy's prints go
            yield
    finally:
        random.setstate(states[0])
        np.random.set_state(states[1])  # noqa: NPY002
