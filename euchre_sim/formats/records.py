"""Typed records that are also read-only mappings of their JSON keys."""

from abc import ABCMeta
from collections.abc import Iterator, Mapping
from typing import Any, Self, dataclass_transform

import msgspec


class _RecordType(msgspec.StructMeta, ABCMeta):
    """Fields are keywords in every subclass, so that they can stand in the order of their JSON."""

    def __new__(cls, name: str, bases: tuple[type, ...], namespace: dict[str, Any], **options: Any) -> Any:
        return super().__new__(cls, name, bases, namespace, kw_only=True, **options)


@dataclass_transform(kw_only_default=True, field_specifiers=(msgspec.field,))
class Record(msgspec.Struct, Mapping[str, Any], metaclass=_RecordType, omit_defaults=True, eq=False):
    """A typed record, read as `record.key` or `record["key"]`. A field that defaults to None is no key while it is."""

    def _items(self) -> dict[str, Any]:
        fields, optional = self.__struct_fields__, self.__struct_defaults__
        defaults = dict(zip(reversed(fields), reversed(optional), strict=False))
        return {
            key: value
            for name, key in zip(fields, self.__struct_encode_fields__, strict=True)
            if (value := getattr(self, name)) is not msgspec.UNSET
            and (value is not None or defaults.get(name, msgspec.NODEFAULT) is not None)
        }

    def __getitem__(self, key: str) -> Any:
        return self._items()[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._items())

    def __len__(self) -> int:
        return len(self._items())

    def __eq__(self, other: object) -> bool:
        return self._items() == other

    def __or__(self, other: Mapping[str, Any]) -> dict[str, Any]:
        return {**self, **other}

    def __ror__(self, other: Mapping[str, Any]) -> dict[str, Any]:
        return {**other, **self}

    @classmethod
    def of(cls, *parts: "Record", **fields: Any) -> Self:
        """A record made of the fields of other records, and these."""
        return cls(**{name: value for part in parts for name, value in msgspec.structs.asdict(part).items()} | fields)


def plain(data: Any) -> Any:
    """The data with a dict in place of each record. Estimates and rules stay as they are."""
    if isinstance(data, Mapping):
        return {key: plain(item) for key, item in (data._items() if isinstance(data, Record) else data).items()}
    return [plain(item) for item in data] if isinstance(data, list) else data
