"""A record's bids and its other choices before the first lead, as steps of the engine."""

from collections.abc import Sequence
from dataclasses import replace

from euchre_sim.analysis.advice.position import one
from euchre_sim.analysis.review.faults import Fault, UnplayableError, fault, misdeal
from euchre_sim.engine.bidding import BID_TURNS, Bidding
from euchre_sim.engine.cards import CARD_BITS
from euchre_sim.engine.choices import BID_BITS, DEFEND_ALONE, PASS, Decision
from euchre_sim.engine.dealing import Deal
from euchre_sim.engine.hand import HandState
from euchre_sim.engine.play import Play
from euchre_sim.engine.preparation import Preparation
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.seats import DEALER, SEATS, everywhere
from euchre_sim.engine.tricks import first_leader, turned
from euchre_sim.formats.recorded.game import UNKNOWN_CALL, RecordedDeal

_STOPS_IN_THE_BIDDING = fault("unfinished", "Unfinished: the record stops in the bidding. Nobody scores.")


def recorded_choice(table: Bidding | Preparation, record: RecordedDeal) -> int:
    """The bit of a bid, a suit named blind or a lone defence. It is 0 where nobody is asked, or for hidden cards."""
    if isinstance(table, Preparation):
        if table.decision is Decision.DISCARD or not table.legal[0]:
            return 0
        return int(DEFEND_ALONE if record.player_in(int(table.seat[0])) == record.lone_defender else PASS)
    if table.decision is Decision.SWAP or not table.legal[0]:
        return 0
    suit = record.trump
    if table.decision is Decision.NAME_TRUMP:
        return BID_BITS[str(suit)]
    if suit and (record.upcard == "BB" or BID_TURNS.index(table.turn) == record.calls.index(suit)):
        return BID_BITS[f"{suit} alone" if record.alone else suit]
    return int(PASS)


def is_recorded(table: Bidding | Preparation, record: RecordedDeal) -> bool:
    """Whether the record goes as far as this turn."""
    if table.decision is Decision.DEFEND_ALONE:
        return bool(record.tricks) or record.lone_defender is not None
    if isinstance(table, Bidding) and table.decision is Decision.BID:
        return bool(record.trump) or BID_TURNS.index(table.turn) < len(record.calls)
    return True


def to_first_lead(record: RecordedDeal, rules: Rules, names: Sequence[str]) -> tuple[Play, list[Fault]]:
    """A table where nobody holds a card yet, and the bids that broke the rules. Those stand as they were made."""
    _check_calls(record, names)
    nothing = one(0)
    upcard = one(CARD_BITS[record.upcard]) if record.upcard else nothing
    table: HandState = Bidding.start(Deal((nothing,) * len(SEATS), upcard, nothing, nothing), rules)
    faults = [] if record.trump or len(record.calls) >= len(BID_TURNS) else [_STOPS_IN_THE_BIDDING]
    while not isinstance(table, Play):
        choice = recorded_choice(table, record)
        is_illegal = record.upcard and is_recorded(table, record) and choice & ~int(table.legal[0])
        if isinstance(table, Bidding) and is_illegal:
            faults.append(_illegal_bid(table, choice, record, names))
        table = table.apply(one(choice))
    defender = record.lone_defender
    if defender is not None and record.alone and table.contract.made[0] and not table.contract.lone_defender[0]:
        raise misdeal(f"{names[defender]} cannot defend alone here under the file's rules", defender)
    return table, faults


def led_as_recorded(start: Play, record: RecordedDeal) -> Play:
    """A record may name its first leader. The table's rules then have the loner lead or not, if that explains it."""
    contract, tricks = start.contract, start.tricks
    if record.leader is None or contract.sits_out(seat := record.seat_of(record.leader))[0] or seat == start.seat[0]:
        return start
    other = contract.replace(rules=replace(contract.rules, loner_lead=not contract.rules.loner_lead))
    leader = everywhere(seat, 1)
    tricks = tricks.replace(leaders=(leader,), voids=turned(tricks.voids, leader - tricks.leaders[0]))
    return start.replace(contract=other if first_leader(other)[0] == seat else contract, tricks=tricks)


def _check_calls(record: RecordedDeal, names: Sequence[str]) -> None:
    calls = [turn for turn, call in enumerate(record.calls) if call != "pass"]
    if UNKNOWN_CALL in record.calls:
        raise UnplayableError(fault("unknown_cards", "The record does not say which suit was trump. Nobody scores."))
    if len(calls) > 1:
        raise misdeal("trump is named twice")
    if calls and calls[0] >= len(BID_TURNS):
        raise misdeal("trump is named after all had passed twice")
    if not calls and record.tricks:
        raise misdeal("cards are played although nobody named trump")
    if record.upcard == "BB" and not calls and len(record.calls) < len(BID_TURNS):
        raise UnplayableError(_STOPS_IN_THE_BIDDING)
    if record.upcard == "BB" and (not calls or calls[0] not in (0, DEALER - 1)):
        raise misdeal(f"Benny is turned up, so the dealer, {names[record.dealer]}, must name trump")


def _illegal_bid(table: Bidding, choice: int, record: RecordedDeal, names: Sequence[str]) -> Fault:
    if choice == PASS:
        deed = "passes in round 2, although the file's rules stick the dealer"
    elif table.turn.round == 2:
        deed = "calls the suit that was turned down"
    elif choice & table.offered[0]:
        deed = "orders without going alone, although the file's rules have the Canadian loner"
    else:
        deed = "names a suit other than the upcard's in round 1"
    player = record.player_in(table.turn.seat)
    return fault("illegal_bid", f"{names[player]} {deed}. The deal is scored as played.", player)
