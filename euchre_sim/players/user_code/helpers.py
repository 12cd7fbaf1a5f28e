"""A strategy file's own modules. Each strategy has its set, which is in `sys.modules` only while its code runs."""

import ast
import contextlib
import hashlib
import importlib.util
import sys
import threading
from collections.abc import Iterator, Mapping, Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType

from euchre_sim.players.user_code.running import is_installed

_ONE_AT_A_TIME = threading.RLock()  # threads share `sys.modules`


class Helpers:
    """An import finder for the strategy's folder, and for any folder that the strategy adds to `sys.path`."""

    def __init__(self, folder: Path, texts: Mapping[str, bytes]) -> None:
        self.folder = folder
        self.texts = dict(texts)  # by file: as first read, so that an edit during a run changes nothing
        self._files: dict[str, str] = {}  # by module
        self._modules: dict[str, ModuleType] = {}
        self._names = {path.name.partition(".")[0] for path in folder.glob("*")} - {"euchre_sim", "__main__"}
        self._found: set[str] = set()
        self._added: list[str] = []
        self._usual_path: list[str] = []
        importlib.invalidate_caches()

    @contextlib.contextmanager
    def in_place(self) -> Iterator[None]:
        with _ONE_AT_A_TIME:
            rivals = {name for name in self._names if name in sys.modules and not _is_library(sys.modules[name])}
            hidden = _taken_out(rivals | self._found)
            self._usual_path = sys.path.copy()
            sys.modules.update(self._modules)
            sys.path[:0] = self._added
            sys.meta_path.insert(0, self)
            try:
                yield
            finally:
                sys.meta_path.remove(self)
                self._added = self._added_paths()
                sys.path[:] = self._usual_path
                self._modules = _taken_out(self._found)
                sys.modules.update(hidden)

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        top = name.partition(".")[0]
        if path is not None and top not in self._found:
            return None
        spec = PathFinder.find_spec(name, path or [*self._added_paths(), str(self.folder)])
        if spec is None or (path is None and self._would_hide_a_library(spec)):
            return None
        self._found.add(top)
        if spec.origin is None:  # a plain folder, which would otherwise look itself up on `sys.path` again
            spec.submodule_search_locations = list(spec.submodule_search_locations or ())
        elif isinstance(spec.loader, SourceFileLoader):
            spec.loader = _FromText(name, spec.origin, self._read(name, Path(spec.origin)))
        return spec

    def digests(self, text: str) -> dict[str, str]:
        """The digest of each module imported so far, or that this text or those may yet import from the folder."""
        seen: set[str] = set()
        waiting = [*_imports(text, ""), *self._files]
        while waiting:
            if (name := waiting.pop()) not in seen and (file := self._file_of(name)):
                package = name if file.name == "__init__.py" else name.rpartition(".")[0]
                waiting += _imports(self._read(name, file), package)
            seen.add(name)
        return {name: hashlib.sha256(self.texts[file]).hexdigest() for name, file in sorted(self._files.items())}

    def _file_of(self, name: str) -> Path | None:
        stems = [Path(root, *name.split(".")) for root in (*self._added, str(self.folder))]
        files = [file for stem in stems for file in (stem / "__init__.py", stem.with_suffix(".py"))]
        return Path(self._files[name]) if name in self._files else next(filter(Path.is_file, files), None)

    def _read(self, name: str, file: Path) -> bytes:
        self._files[name] = str(file)
        if str(file) not in self.texts:
            self.texts[str(file)] = file.read_bytes()
        return self.texts[str(file)]

    def _added_paths(self) -> list[str]:
        return [entry for entry in sys.path if entry not in self._usual_path]

    def _would_hide_a_library(self, own: ModuleSpec) -> bool:
        specs = (finder.find_spec(own.name, None) for finder in sys.meta_path if not isinstance(finder, Helpers))
        other = next(filter(None, specs), None)
        if other is None or other.origin is None:
            return False
        return own.origin is None or not other.has_location or is_installed(other.origin)


class _FromText(SourceFileLoader):
    """A loader that skips Python's cache of compiled files, which would miss an edit within the same second."""

    def __init__(self, name: str, path: str, text: bytes) -> None:
        super().__init__(name, path)
        self._text = text

    def get_code(self, fullname: str) -> CodeType:
        return compile(self._text, self.path, "exec", dont_inherit=True)


def _is_library(module: ModuleType) -> bool:
    places = [module.__file__] if getattr(module, "__file__", None) else getattr(module, "__path__", ())
    return all(is_installed(str(place)) for place in places)


def _taken_out(packages: set[str]) -> dict[str, ModuleType]:
    names = [name for name in sys.modules.copy() if name.partition(".")[0] in packages] if packages else []
    return {name: sys.modules.pop(name) for name in names}


def _imports(source: str | bytes, package: str) -> Iterator[str]:
    """Every module that the code may import, with the packages above it."""
    with contextlib.suppress(SyntaxError, ValueError, ImportError):
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Import | ast.ImportFrom):
                relative = "." * node.level + (node.module or "") if isinstance(node, ast.ImportFrom) else ""
                above = importlib.util.resolve_name(relative, package).split(".") if relative else []
                for parts in ([*above, *alias.name.split(".")] for alias in node.names):
                    yield from (".".join(parts[:length]) for length in range(1, len(parts) + 1))
