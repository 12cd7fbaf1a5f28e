"""euchre-sim settles Euchre arguments with evidence. The names below are its whole public API."""

import importlib
from typing import Any

__version__ = "1.0.0"

# Each name loads on first use, so that `--help` and the workers import nothing they don't need.
_HOMES = {
    "run": "api.run",
    "load": "api.saved",
    "report": "api.saved",
    "show": "api.show",
    "export": "api.export",
    "strategies": "api.strategies",
    "compare": "api.compare",
    "sweep": "api.sweep",
    "effect": "api.effect",
    "tune": "api.tune",
    "odds": "api.odds",
    "hand": "api.hand",
    "chart": "api.chart",
    "train": "api.train",
    "review": "api.review",
    "play": "tui.launch",
    "Rules": "engine.rules",
    "Estimate": "stats.estimates",
    "EuchreError": "errors",
    "EuchreWarning": "errors",
    "InputError": "errors",
    "StrategyError": "errors",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted(_HOMES)
