"""Results that are plain data, and so are saved and reopened as their own JSON."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, Self

from euchre_sim.api.matchup import Matchup
from euchre_sim.api.result import Result
from euchre_sim.engine.rules import Rules
from euchre_sim.errors import InputError
from euchre_sim.stats.estimates import estimates_in
from euchre_sim.storage.folders import Folder
from euchre_sim.storage.saving import Destination


@dataclass(repr=False)
class KeptResult(Result):
    _found: Mapping[str, Any]

    _kind: ClassVar[str]  # the command

    def _data(self) -> Mapping[str, Any]:
        return self._found

    @classmethod
    def _worked_out(
        cls, work: Callable[[], dict[str, Any]], matchup: Matchup, hands: int | None, destination: Destination
    ) -> Self:
        """Each count of hands has its own file, so asking again is instant and a short run replaces no long one."""
        with destination.open(cls._kind, matchup.names, matchup.settings) as folder:
            name = f"result-{hands or 'default'}.json"
            result = cls(((folder and cls._read(folder, name)) or work()) | matchup.about)
            if folder is not None:
                folder.write_json(name, result.to_dict())
                folder.note(result=name)
                result.folder = folder.path
        return result

    @classmethod
    def _reopened(cls, folder: Folder) -> Self:
        found = cls._read(folder, Path(str(folder.manifest.details.get("result"))).name)
        if found is None:
            raise InputError(f"{folder.path} is unfinished or damaged. Run the {cls._kind} command again.")
        result = cls(found)
        result.folder = folder.path
        return result

    @classmethod
    def _read(cls, folder: Folder, name: str) -> dict[str, Any] | None:
        """None if the file is missing or damaged."""
        found: Any = estimates_in(folder.read_json(name))
        try:
            found = dict(found, rules=Rules(**found["rules"]))
            cls(found)._blocks()
        except (LookupError, TypeError, ValueError, AttributeError):
            return None
        return dict(found)
