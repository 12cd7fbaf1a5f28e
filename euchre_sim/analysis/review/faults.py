"""What can be wrong with a recorded deal."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from euchre_sim.formats.recorded.game import RecordedDeal
from euchre_sim.formats.records import Record

Kind: TypeAlias = Literal["misdeal", "renege", "illegal_bid", "unfinished", "unknown_cards"]


class Fault(Record):
    kind: Kind
    message: str
    player: int | None
    trick: int | None  # from 1
    card: str | None


def fault(
    kind: Kind, message: str, player: int | None = None, trick: int | None = None, card: str | None = None
) -> Fault:
    return Fault(kind=kind, message=message, player=player, trick=trick, card=card)


def with_lines(found: Fault, record: RecordedDeal) -> Fault:
    """On paper, a fault may be a slip of the pen, so it says where to look."""
    if not record.lines or found.kind in ("unfinished", "unknown_cards"):
        return found
    keys = [found.card or "", f"trick {found.trick}"]
    if found.kind != "illegal_bid":
        keys.append(f"hand {found.player}")
    lines = sorted({line for key in keys for line in record.lines.get(key, ())}) or record.lines["bids"]
    where = " or ".join(f"line {line}" for line in lines)
    return Fault.of(found, message=f"{found.message} If that is a slip of the pen, correct {where}.")


class UnplayableError(Exception):
    """The record cannot be replayed any further, and nobody scores."""

    def __init__(self, fault: Fault) -> None:
        self.fault = fault


def misdeal(
    cause: str, player: int | None = None, trick: int | None = None, card: str | None = None
) -> UnplayableError:
    return UnplayableError(fault("misdeal", f"Misdeal: {cause}. Nobody scores.", player, trick, card))


@dataclass(frozen=True)
class Penalty:
    """What a renege gives the other team."""

    points: int = 2
    against_a_loner: int = 4
