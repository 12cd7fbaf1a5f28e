"""Finding functions that look meant as decisions, such as `Bid` or `play_card`, and that nothing calls."""

import difflib
import inspect
import re
from collections.abc import Iterator
from types import ModuleType

from euchre_sim.engine.choices import Decision
from euchre_sim.players.user_code.running import with_inner_code


def near_misses(holder: object) -> Iterator[tuple[str, Decision]]:
    """Each such name with the decision that it resembles, if the module or object lacks that one."""
    functions = {name: inspect.unwrap(each) for name, each in inspect.getmembers_static(holder, _is_function)}
    if isinstance(holder, ModuleType):
        functions = {name: each for name, each in functions.items() if each.__module__ == holder.__name__}
    used = {name for each in functions.values() for code in with_inner_code(each.__code__) for name in code.co_names}
    for name in [name for name in functions if name not in used and not name.startswith("_")]:
        words = re.sub("(?<=[a-z])(?=[A-Z])", "_", name).lower()
        for decision in [decision for decision in Decision if not hasattr(holder, decision)]:
            alike = difflib.SequenceMatcher(None, words, decision).ratio() > 0.8 or sorted(words) == sorted(decision)
            if alike or re.search(f"(^|_){decision}(_|$)", words):
                yield name, decision


def _is_function(value: object) -> bool:
    return callable(value) and inspect.isfunction(inspect.unwrap(value))
