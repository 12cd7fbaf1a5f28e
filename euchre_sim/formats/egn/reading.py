"""Reading a game or a match, as real files write it. Whether its deals are possible is for the replay to say."""

import functools
import json
import re
import reprlib
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Any

import msgspec

from euchre_sim.engine.rules import LIMITS, Rules
from euchre_sim.errors import InputError
from euchre_sim.formats.egn import schema
from euchre_sim.formats.egn.deals import recorded_deal
from euchre_sim.formats.egn.schema import GAME, LONER_LEADS, LONGEST_NAME, LONGEST_TITLE, MATCH, OLD_KEYS, RULE_KEYS
from euchre_sim.formats.plain_text import one_line
from euchre_sim.formats.recorded.game import EVERYONE, RecordedGame, StatedScore, TeamPoints, name_key

MAX_NESTING = 32

# Variants that this project does not play, and the value that leaves each one off.
_OTHER_SWITCHES = ("partners_best", "allow_no_trump", "fast_break", "four_trick_tokens")
_OTHER_VARIANTS = {"min_rank": 9, "num_players": 4} | dict.fromkeys(_OTHER_SWITCHES, False)
_RULESET_DEFAULTS = {key: getattr(Rules(stick_the_dealer=True), name) for name, key in RULE_KEYS.items()}
BINARY_SIGNATURE = re.compile(rb"[\0\1\2]?\n[\x14\x15]Euchre ")

_KINDS = {b"\0": "Expanded", b"\1": "Condensed", b"\2": "Match"}


def parse_json(text: str) -> Any:
    """Old keys get today's names. Unlike msgspec's, this decoder lets a comment hold a tab or a line break."""

    def renamed(table: dict[str, Any]) -> dict[str, Any]:
        return {OLD_KEYS.get(key, key): item for key, item in table.items() if not table.get(OLD_KEYS.get(key, ""))}

    too_deep = InputError(f"the JSON nests more than {MAX_NESTING} deep")
    try:
        level = [data := json.loads(text, strict=False, object_hook=renamed, parse_int=_number, parse_float=_number)]
    except RecursionError:
        raise too_deep from None
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        raise InputError(f"this is not valid JSON at line {error.lineno}, column {error.colno}: {cause}") from None
    for _ in range(MAX_NESTING):
        holders = [each.values() if isinstance(each, dict) else each for each in level if isinstance(each, dict | list)]
        level = [item for holder in holders for item in holder]
    if any(isinstance(each, dict | list) for each in level):
        raise too_deep
    return data


def _number(digits: str) -> int | float:
    """A JSON number. As in the format's own JavaScript, 4.0 is the whole number 4."""
    number = float(digits)  # infinite for thousands of digits, which `int` refuses without saying where
    return int(Decimal(digits)) if number.is_integer() else number


def egn_games(data: Any, file: str) -> list[RecordedGame]:
    kind = data.get("fileType", GAME if "deals" in data else MATCH) if isinstance(data, dict) else None
    try:
        if kind == GAME and "deals" in data:
            return [_game(msgspec.convert(data, schema.EgnGame, strict=False), "$")]
        if kind == MATCH and "games" in data:
            match = msgspec.convert(data, schema.EgnMatch, strict=False)
            return [_match_game(match, index, file) for index in range(len(match.games))]
    except (msgspec.ValidationError, UnicodeError) as error:
        raise InputError(str(error).replace(" - at", " at")) from None
    raise InputError(f'this is no EGN game. That is a JSON object with "fileType": "{GAME}" and "deals"')


def _game(game: schema.EgnGame, place: str, seated: Sequence[schema.NamedPlayer] = ()) -> RecordedGame:
    metadata = game.metadata
    ruleset = {key: value for key, value in (metadata.ruleset or {}).items() if value is not None}
    rules, to_score = read_ruleset(ruleset)
    listed = [*(seated or metadata.players or ()), *[None] * len(EVERYONE)][: len(EVERYONE)]
    players = [each if isinstance(each, schema.NamedPlayer) else schema.NamedPlayer(each or "") for each in listed]
    lacks = "ruleset has no `std`" if ruleset else "file has no ruleset"
    return RecordedGame(
        title=one_line(metadata.title or "", LONGEST_TITLE),
        players=tuple(one_line(each.name, LONGEST_NAME) or f"Player {seat}" for seat, each in enumerate(players)),
        ids=tuple(_ids(each.player_ids) for each in players),
        team_names=_team_names(metadata.team_names),
        rules=rules,
        to_score=to_score,
        start=_score(metadata.initial_score or []),
        stated_scores=(StatedScore(len(game.deals), _score(metadata.final_score)),) if metadata.final_score else (),
        deals=tuple(recorded_deal(deal, f"{place}.deals[{index}]") for index, deal in enumerate(game.deals)),
        notes=() if "std" in ruleset else (f"Stick the dealer is the format's default, and the {lacks}.",),
        warnings=_if_newer(GAME, game.version),
    )


def _match_game(match: schema.EgnMatch, index: int, file: str) -> RecordedGame:
    entry, place = match.games[index], f"$.games[{index}]"
    roster = {str(each.id): each for each in match.metadata.players}
    ids = [str(each) for each in entry.players_override or entry.players or ()]
    if not ids and not entry.game_data.metadata.players:
        ids = list(roster)[: len(EVERYONE)]
    if strangers := [each for each in ids if each not in roster or ids.count(each) > 1]:
        raise InputError(f"`{place}` seats {reprlib.repr(strangers[0])}. Give four ids from `$.metadata.players`")
    game = _game(entry.game_data, f"{place}.gameData", [roster[each] for each in ids])
    if ids and len({name_key(each.name) for each in roster.values()}) < len(roster):  # its ids part the namesakes
        game = replace(game, ids=tuple({**known, file: each} for known, each in zip(game.ids, ids, strict=True)))
    teams = {frozenset(map(str, team.player_ids or ())): team.name for team in match.metadata.teams or ()}
    pairs = [set(ids[0::2]), set(ids[1::2])] if ids else []
    names = [next((name for members, name in teams.items() if pair <= members), None) for pair in pairs]
    return replace(
        game,
        title=game.title or one_line(f"{match.metadata.title or 'Match'}, game {index + 1}", LONGEST_TITLE),
        team_names=_team_names(names) or game.team_names,
        start=game.stated_scores[0].score if game.stated_scores and not game.deals else game.start,  # a score alone
        warnings=game.warnings if index else _if_newer(MATCH, match.version) + game.warnings,
    )


def _if_newer(kind: str, version: object) -> tuple[str, ...]:
    numbers = tuple(int(digits) for digits in re.findall("[0-9]{1,9}", str(version))[:2])
    if numbers <= schema.NEWEST[kind]:
        return ()
    written, known = (".".join(map(str, each)) for each in (numbers, schema.NEWEST[kind]))
    return (f"Version {written} of {kind} is newer than the {known} that euchre-sim knows. What it adds is ignored.",)


def _ids(listed: Any) -> dict[str, str]:
    given = [each for each in listed if isinstance(each, dict)] if isinstance(listed, list) else []
    return {str(each.get("source")): str(each["id"]) for each in given if each.get("id") not in ("", None)}


def _team_names(listed: Any) -> tuple[str, ...]:
    names = tuple(one_line(str(name or ""), LONGEST_NAME) for name in listed) if isinstance(listed, list) else ()
    return names if all(names) and len(names) == len(set(names)) == 2 else ()


def _score(listed: list[int]) -> TeamPoints:
    first, second, *_ = [*listed, 0, 0]
    return first, second


def read_ruleset(listed: dict[str, Any]) -> tuple[Rules, bool]:
    """A ruleset's rules, and whether a winning score ends the game."""
    ruleset = _RULESET_DEFAULTS | listed
    for key, off in _OTHER_VARIANTS.items():
        if ruleset.get(key, off) != off:
            raise InputError(
                f"`metadata.ruleset.{key}` is {reprlib.repr(ruleset[key])}, a variant that euchre-sim does not play. "
                "If no deal depends on it, remove the key"
            )
    if (lead := ruleset.get("loner_lead", LONER_LEADS[0])) not in LONER_LEADS:
        raise InputError(f"`metadata.ruleset.loner_lead` must be {' or '.join(LONER_LEADS)}")
    values = {name: _rule(ruleset, key, name) for name, key in RULE_KEYS.items()}
    deals = _rule(ruleset, "num_deals", "hands_per_game") if ruleset.get("num_deals") else None
    has_target = ruleset.setdefault("winning_score", 0 if deals else Rules.game_to) != 0
    game_to = _rule(ruleset, "winning_score", "game_to") if has_target else Rules.game_to
    return Rules(**values, loner_lead=lead == LONER_LEADS[1], game_to=game_to, hands_per_game=deals), has_target


def _rule(ruleset: dict[str, Any], key: str, name: str) -> Any:
    value = ruleset[key]
    try:
        Rules(**{name: value})
    except InputError:
        wanted = f"a whole number from 1 to {LIMITS[name]}" if name in LIMITS else "true or false"
        raise InputError(f"`metadata.ruleset.{key}` must be {wanted}, not {reprlib.repr(value)}") from None
    return value


def parse_binary(data: bytes) -> Any:
    """A binary game or match as the JSON that it stands for. It is one byte for its kind, and then Protobuf."""
    from google.protobuf.message import DecodeError

    kind, body = (_KINDS[data[:1]], data[1:]) if data[:1] in _KINDS else ("Condensed", data)  # the oldest have no kind
    try:
        if BINARY_SIGNATURE.match(data):
            return {"deals": []} | _as_json(_message_types()[kind].FromString(body))
    except DecodeError:
        pass
    raise InputError("this is no binary EGN, or it is damaged. Get a new copy, or the game as plain EGN")


def _as_json(value: Any) -> Any:
    if isinstance(value, bool | int | str | bytes):
        return value
    if not hasattr(value, "ListFields"):
        return [_as_json(item) for item in value]
    found = {field.name: _as_json(item) for field, item in value.ListFields()}
    if "::" in schema.MESSAGES[value.DESCRIPTOR.name]:
        return next(iter(found.values()), None)
    if "loner_lead" in found:
        found["loner_lead"] = dict(enumerate(LONER_LEADS)).get(found["loner_lead"], "")
    if isinstance(found.get("gameData"), str):
        found["gameData"] = parse_json(found["gameData"])
    return found


@functools.cache
def _message_types() -> dict[str, Any]:
    from google.protobuf import descriptor_pb2, descriptor_pool, message_factory

    file = descriptor_pb2.FileDescriptorProto(name="egn.proto")
    for name, fields in schema.MESSAGES.items():
        message = file.message_type.add(name=name)
        for number, key, kind in (field.split(":") for field in fields.split()):
            label, kind = "LABEL_REPEATED" if kind[0] == "*" else "LABEL_OPTIONAL", kind.lstrip("*")
            typed = {"type_name": kind} if kind in schema.MESSAGES else {"type": f"TYPE_{kind.upper()}"}
            message.field.add(name=key or f"held{number}", number=int(number), label=label, **typed)
    return dict(message_factory.GetMessages([file], descriptor_pool.DescriptorPool()))
