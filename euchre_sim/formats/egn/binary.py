"""A binary game or match as the JSON that it stands for. It is one byte for its kind, and then Protobuf."""

import functools
import re
from typing import Any

from euchre_sim.errors import InputError
from euchre_sim.formats.egn.reading import parse_json
from euchre_sim.formats.egn.schema import LONER_LEADS

SIGNATURE = re.compile(rb"[\0\1\2]?\n[\x14\x15]Euchre ")

_KINDS = {b"\0": "Expanded", b"\1": "Condensed", b"\2": "Match"}
# The fields that a review reads, as number:key:type. A * repeats, and a message without keys stands for what it holds.
_MESSAGES = {
    "Condensed": "1:fileType:string 2:version:string 3:metadata:Metadata 4:deals:*string",
    "Expanded": "1:fileType:string 2:version:string 3:metadata:Metadata 4:deals:*Deal",
    "Metadata": "2:title:string 4:players:*Player 5:initialScore:*int32 7:ruleset:Ruleset 8:finalScore:*int32 "
    "9:teamNames:*string",
    "Ruleset": "1:std:bool 2:min_rank:int32 3:winning_score:int32 4:canadian:bool 5:loner_lead:int32 6:farmers:bool "
    "7:partners_best:bool 8:go_under:bool 9:joker:bool 10:allow_no_trump:bool 11:fast_break:bool "
    "12:four_trick_tokens:bool 13:loner_march_score:int32 14:loner_euchred_score:int32 15:defend_alone:bool "
    "16:num_players:int32 17:num_deals:int32",
    "Player": "1::string 2::NamedPlayer",
    "NamedPlayer": "1:name:string 2:playerIds:*Id",
    "Id": "1:id:string 2:source:string",
    "Deal": "2:initialState:State 3:phases:*Phase",
    "State": "1:dealer:int32 2:upCard:string 4:playerCards:*Cards",
    "Phase": "1::Bidding 2::Play",
    "Bidding": "2:calls:*string 3:isAlone:bool 4:aloneDefender:int32 5:discard:string 6:cardExchanges:*Exchange",
    "Exchange": "1:sender:int32 2:receiver:int32 3:cards:*string",
    "Play": "3:tricks:*Cards",
    "Cards": "1::*string",
    "Match": "1:fileType:string 2:version:string 3:metadata:MatchMetadata 4:games:*MatchGame",
    "MatchMetadata": "2:title:string 4:players:*MatchPlayer 8:teams:*Team",
    "MatchPlayer": "1:id:string 2:name:string 3:playerIds:*Id",
    "Team": "2:name:string 3:playerIds:*string",
    "MatchGame": "2:playersOverride:*string 3:gameData:string",
}


def decode(data: bytes) -> Any:
    from google.protobuf.message import DecodeError

    kind, body = (_KINDS[data[:1]], data[1:]) if data[:1] in _KINDS else ("Condensed", data)  # the oldest have no kind
    try:
        if SIGNATURE.match(data):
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
    if "::" in _MESSAGES[value.DESCRIPTOR.name]:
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
    for name, fields in _MESSAGES.items():
        message = file.message_type.add(name=name)
        for number, key, kind in (field.split(":") for field in fields.split()):
            label, kind = "LABEL_REPEATED" if kind[0] == "*" else "LABEL_OPTIONAL", kind.lstrip("*")
            typed = {"type_name": kind} if kind in _MESSAGES else {"type": f"TYPE_{kind.upper()}"}
            message.field.add(name=key or f"held{number}", number=int(number), label=label, **typed)
    return dict(message_factory.GetMessages([file], descriptor_pool.DescriptorPool()))
