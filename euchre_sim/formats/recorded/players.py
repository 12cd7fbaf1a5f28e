"""Who is who, over several games."""

import itertools
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from euchre_sim.formats.recorded.game import EVERYONE, RecordedGame


@dataclass(eq=False)
class _Person:
    names: set[str] = field(default_factory=set)
    ids: dict[str, str] = field(default_factory=dict)
    games: set[int] = field(default_factory=set)


def name_key(name: str) -> str:
    """The same for names that differ only in Unicode form, letter case or spacing."""
    return " ".join(unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold()).split())


def with_one_name_each(games: Sequence[RecordedGame]) -> list[RecordedGame]:
    """Each person keeps the name first seen, and a namesake gets a number, as in `Ann (2)`."""
    seats = list(itertools.product(range(len(games)), EVERYONE))
    people: list[_Person] = []
    seated = {}
    for number, player in sorted(seats, key=lambda seat: -len(games[seat[0]].ids[seat[1]])):  # best known first
        name, ids = name_key(games[number].players[player]), games[number].ids[player]
        if (person := _recognised([each for each in people if number not in each.games], name, ids)) is None:
            people.append(person := _Person())
        person.names.add(name)
        person.ids |= ids
        person.games.add(number)
        seated[number, player] = person
    labels: dict[_Person, str] = {}
    taken = set()
    for number, player in seats:
        if seated[number, player] not in labels:
            name = games[number].players[player]
            numbered = (f"{name} ({count})" if count > 1 else name for count in itertools.count(1))
            labels[seated[number, player]] = label = next(each for each in numbered if name_key(each) not in taken)
            taken.add(name_key(label))
    return [
        replace(game, players=tuple(labels[seated[number, player]] for player in EVERYONE))
        for number, game in enumerate(games)
    ]


def _recognised(people: Sequence[_Person], name: str, ids: Mapping[str, str]) -> _Person | None:
    """By an id, or else by name, unless some source gives the two different ids or knows several of that name."""
    same_id = [each for each in people if each.ids.items() & ids.items()]
    namesakes = [each for each in people if name in each.names and not each.ids.keys() & ids.keys()]
    if len(namesakes) > 1:
        namesakes = [each for each in namesakes if not each.ids]
    return next(iter(same_id + namesakes), None)
