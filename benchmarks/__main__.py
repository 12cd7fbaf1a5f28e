"""Runs each module here that has `figures(scale)`, in an empty folder of its own."""

import argparse
import contextlib
import importlib
import os
import pkgutil
import platform
import sys
import tempfile
from unittest import mock

import benchmarks

ONLY_BY_NAME = {"billion"}


def main() -> int:
    names = [module.name for module in pkgutil.iter_modules(benchmarks.__path__) if module.name != "__main__"]
    modules = {name: importlib.import_module(f"benchmarks.{name}") for name in names}
    cases = {name: module.figures for name, module in modules.items() if hasattr(module, "figures")}
    parser = argparse.ArgumentParser("python -m benchmarks", description="Exits 1 if a target is missed at full scale.")
    parser.add_argument("names", nargs="*", help=f"of {', '.join(cases)}; by default all but {', '.join(ONLY_BY_NAME)}")
    parser.add_argument("--scale", type=float, default=1, help="do this share of the work, such as 0.01")
    asked = parser.parse_args()
    if strangers := set(asked.names) - cases.keys():
        parser.error(f"no benchmark is named {min(strangers)}")
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}, scale {asked.scale:g}")
    missed = False
    for name in asked.names or [name for name in cases if name not in ONLY_BY_NAME]:
        print(f"\n{name}: {modules[name].__doc__.splitlines()[0]}")
        # Dask changes the environment, which later cases must not inherit.
        with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder), mock.patch.dict(os.environ):
            for figure in cases[name](asked.scale):
                print(f"  {figure}", flush=True)
                missed |= figure.missed
    return int(missed and asked.scale >= 1)


if __name__ == "__main__":
    sys.exit(main())
