"""A position from what a player types. Whatever could not have happened is refused, naming the card or bid at fault."""

from dataclasses import dataclass, replace

from euchre_sim.analysis.advice.layouts import FARMERS_CARDS, KITTY_SIZE, LayoutDealer, shown
from euchre_sim.analysis.advice.position import Position, one
from euchre_sim.analysis.odds.standings import Standing
from euchre_sim.engine.bidding import BID_TURNS, Bidding, legal_swaps, turns
from euchre_sim.engine.cards import CARD_BITS, CARD_NAMES, TRUMP, card_names, ranked
from euchre_sim.engine.choices import BID_BITS, PASS, Decision
from euchre_sim.engine.dealing import HAND_SIZE
from euchre_sim.engine.play import Play
from euchre_sim.engine.preparation import Preparation
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.seats import DEALER, NOBODY, SEATS
from euchre_sim.errors import InputError
from euchre_sim.formats.card_text import SUIT_NAMES, Typed, bower_suit, card_set, parse_bids, parse_cards, parse_suit


@dataclass(frozen=True)
class TypedPosition:
    """The options of `hand`, by their own names."""

    cards: Typed
    upcard: Typed
    seat: int
    round: int | None = None
    bids: Typed | None = None
    discard: Typed | None = None
    played: Typed | None = None
    trump: str | None = None
    farmer: int | None = None
    gave: Typed | None = None
    took: Typed | None = None
    lone_defender: int | None = None

    def read(self, rules: Rules, standing: Standing | None = None) -> Position:
        upcard = typed_cards("--upcard", self.upcard, 1, rules)
        cards = typed_cards("Your hand", self.cards, HAND_SIZE, rules, self.bowers)
        if cards & upcard:
            raise InputError(
                f"{CARD_NAMES[upcard]} is both the upcard and in your hand. Give your five cards as dealt."
            )
        position = Position(rules, self.seat, cards, upcard, standing)
        position = self._after_swap(position)
        if position.decision is not Decision.SWAP:
            position = self.after_bids(position)
        if self.discard is not None and not (self.seat == DEALER and _may(position, Decision.DISCARD)):
            raise InputError("--discard is for a dealer who has taken the upcard. Check --seat and --bids.")
        if isinstance(position.table, Preparation):
            position = self._after_discard(position)
            if position.decision is not Decision.DISCARD:
                position = self._after_defenders(position)
        elif self.lone_defender:
            raise InputError("--lone-defender needs --bids that end with someone going alone.")
        return _after_plays(position, parse_cards(self.played or "", self.bowers))

    @property
    def bowers(self) -> str | None:
        (upcard,) = parse_cards(self.upcard)
        offered = (self.trump and parse_suit(self.trump)) if upcard == "BB" else upcard[1]
        bids = parse_bids(self.bids or "", offered)
        return bower_suit(bids, None if self.round == 2 else offered)

    def _after_swap(self, position: Position) -> Position:
        rules = position.rules
        swapped = self.gave is not None or self.took is not None
        if not rules.swaps:
            if swapped or self.farmer:
                raise InputError("--farmer, --gave and --took need --farmers-hand or --go-under.")
            return position
        if swapped or self.farmer == self.seat:
            position = self._own_swap(position)
        elif self.farmer:
            position = replace(position, farmer=self.farmer)
            seen = (position.cards | position.upcard) & int(FARMERS_CARDS)
            needed, word = (KITTY_SIZE, "three") if rules.go_under else (HAND_SIZE, "five")
            if int(FARMERS_CARDS).bit_count() - seen.bit_count() < needed:
                raise InputError(f"Seat {self.farmer} cannot have had {word} nines and tens: you see {_named(seen)}.")
        elif legal_swaps(one(position.cards), rules)[0] and (self.round, self.bids, self.trump) == (None, None, None):
            return replace(position, steps=self.seat - 1)
        return replace(position, steps=len(SEATS))

    def _own_swap(self, position: Position) -> Position:
        if self.gave is None or self.took is None or self.farmer not in (None, self.seat):
            raise InputError("For your own swap give both --gave and --took. --farmer is for another seat's.")
        if not position.rules.go_under and (too_good := position.cards & ~int(FARMERS_CARDS)):
            raise InputError(f"Only a hand of nines and tens may swap, and you were dealt {_named(too_good)}.")
        gave = typed_cards("--gave", self.gave, KITTY_SIZE, position.rules, self.bowers)
        took = typed_cards("--took", self.took, KITTY_SIZE, position.rules, self.bowers)
        if not_held := gave & ~position.cards:
            raise InputError(f"--gave has {_named(not_held)}, which you were not dealt.")
        if too_good := gave & ~int(FARMERS_CARDS):
            raise InputError(f"Only nines and tens may go under, and --gave has {_named(too_good)}.")
        if seen := took & (position.cards | position.upcard):
            raise InputError(f"--took has {_named(seen)}, which was not hidden in the kitty.")
        return replace(position, farmer=self.seat, gave=gave, took=took)

    def after_bids(self, position: Position) -> Position:
        first_bid = len(turns(position.rules)) - len(BID_TURNS)
        if position.upcard == CARD_BITS["BB"]:
            return self._after_benny(position, first_bid)
        if self.trump is not None:
            raise InputError("--trump is for a turned-up Benny. Give other calls in --bids, as in pass,pass,H.")
        own_turn = ((self.round or 1) - 1) * len(SEATS) + self.seat - 1
        typed = parse_bids(self.bids or "", CARD_NAMES[position.upcard][1])
        position = _bidden(replace(position, steps=first_bid), typed or ["pass"] * own_turn)
        reached = position.passes // len(SEATS) + 1
        if self.round not in (None, reached):
            raise InputError(f"These --bids end in round {reached}. Give every bid, from seat 1 in round 1.")
        return position

    def _after_benny(self, position: Position, first_bid: int) -> Position:
        named = None if self.trump is None else parse_suit(self.trump)
        bids = parse_bids(self.bids or "", named)
        calls = bids[DEALER - 1 :] if bids[: DEALER - 1] == ["pass"] * (DEALER - 1) else bids
        if self.round == 2 or calls[:1] == ["pass"] or (not calls and self.seat != DEALER):
            raise InputError("With Benny turned up only the dealer bids, and must. Give that bid, as in --bids H.")
        if not calls and named is None:
            return replace(position, steps=first_bid - 1).blind()
        named_bit = BID_BITS[named or calls[0][0]]
        return _bidden(replace(position, named=named_bit, passes=DEALER - 1, steps=first_bid + DEALER - 1), calls)

    def _after_discard(self, position: Position) -> Position:
        if self.seat == DEALER and _may(position, Decision.DISCARD):
            if self.discard is None and self.played is None and self.lone_defender is None:
                return position
            if self.discard is None:
                raise InputError("You took the upcard, so say what you put down with --discard.")
            position = replace(position, discard=typed_cards("--discard", self.discard, 1, position.rules, self.bowers))
            if CARD_NAMES[position.discard] not in position.choices:
                held = " ".join(position.choices)
                raise InputError(f"You cannot have discarded {CARD_NAMES[position.discard]}: you held {held}.")
        return replace(position, steps=position.steps + 1)

    def _after_defenders(self, position: Position) -> Position:
        position = replace(position, lone_defender=self.lone_defender or NOBODY)
        while isinstance(position.table, Preparation):
            undecided = self.lone_defender is None and self.played is None
            if undecided and _may(position, Decision.DEFEND_ALONE) and position.table.seat[0] == self.seat:
                return position
            position = replace(position, steps=position.steps + 1)
        assert isinstance(position.table, Play)
        if position.table.contract.lone_defender[0] != position.lone_defender:
            raise InputError(
                f"Seat {self.lone_defender} cannot defend alone: that takes --defend-alone and an opponent's loner."
            )
        return position


def typed_cards(what: str, typed: Typed, count: int, rules: Rules, bowers: str | None = None) -> int:
    names = parse_cards(typed, bowers)
    if "BB" in names and not rules.benny:
        raise InputError(f"{what} has Benny, who is not in the pack. Add --benny.")
    if twice := [name for name in names if names.count(name) > 1]:
        raise InputError(f"{what} has {twice[0]} twice.")
    if len(names) != count:
        wanted = {1: "one card", KITTY_SIZE: "three cards", HAND_SIZE: "five cards, as dealt"}[count]
        raise InputError(f"{what} must be {wanted}, not {len(names)}{': ' if names else ''}{' '.join(names)}.")
    return card_set(names)


def _named(cards: int) -> str:
    return " ".join(card_names(cards))


def _may(position: Position, decision: Decision) -> bool:
    return position.decision is decision and bool(position.table.legal[0])


def _bidden(position: Position, bids: list[str]) -> Position:
    after_bidding = len(turns(position.rules))
    for bid in bids:
        table = position.table
        if not isinstance(table, Bidding):
            raise InputError(f"The bidding was over before the last {bid!r}. It ends with the first call.")
        if bid not in position.choices:
            raise InputError(
                f"Seat {table.turn.seat} cannot bid {bid!r} in round {table.turn.round} with "
                f"{CARD_NAMES[position.upcard]} turned. It could bid: {', '.join(position.choices)}."
            )
        if BID_BITS[bid] == PASS:
            position = replace(position, passes=position.passes + 1, steps=position.steps + 1)
        else:
            position = replace(position, call=BID_BITS[bid], steps=after_bidding)
    if position.passes == len(BID_TURNS):
        raise InputError("Everyone passed twice, so the hand is thrown in and there is nothing to decide.")
    return position


def _after_plays(position: Position, cards: list[str]) -> Position:
    if cards and not isinstance(position.table, Play):
        raise InputError(f"{cards[0]} cannot be played before trump is named. Give --bids up to the call.")
    for card in cards:
        position = _past_empty_seats(position)
        _check_play(position, card)
        seat = int(position.table.seat[0])
        position = _with_play(position, CARD_BITS[card])
        if not LayoutDealer(position).possible:
            raise InputError(f"Seat {seat} cannot have played {card}: the unseen cards then fit nobody's voids.")
    position = _past_empty_seats(position)
    table = position.table
    if isinstance(table, Play) and table.finished:
        raise InputError("All five tricks have been played, so there is nothing to decide.")
    if not isinstance(table, Bidding) and table.contract.sits_out(position.seat)[0]:
        raise InputError(f"Seat {position.seat} sits out while its partner plays alone, so has nothing to decide.")
    if table.seat[0] != position.seat:
        option = "--bids" if isinstance(table, Bidding) else "--played"
        raise InputError(f"It is seat {table.seat[0]}'s turn, not seat {position.seat}'s. Give {option} up to yours.")
    return position


def _with_play(position: Position, card: int) -> Position:
    return replace(position, plays=(*position.plays, card), steps=position.steps + 1)


def _past_empty_seats(position: Position) -> Position:
    while isinstance(table := position.table, Play) and not table.finished and table.contract.sits_out(table.seat)[0]:
        position = _with_play(position, 0)
    return position


def _check_play(position: Position, card: str) -> None:
    table, bit = position.table, CARD_BITS[card]
    assert isinstance(table, Play)
    if table.finished:
        raise InputError(f"{card} comes after the last trick.")
    if reason := _why_not(position, table, typed_cards("--played", card, 1, position.rules)):
        who = "You" if table.seat[0] == position.seat else f"Seat {table.seat[0]}"
        raise InputError(f"{who} cannot have played {CARD_NAMES[bit]} to trick {table.tricks.number + 1}: {reason}.")


def _why_not(position: Position, table: Play, card: int) -> str | None:
    seat = int(table.seat[0])
    if card in position.plays:
        return "it was played already"
    if card & (position.discard | position.gave):
        return "you put it down"
    if seat == position.seat:
        if CARD_NAMES[card] in position.choices:
            return None
        held = ranked(one(card), table.contract.trump) & table.hands[table.tricks.place]
        return f"you had to follow suit with {' or '.join(position.choices)}" if held[0] else "you did not hold it"
    if card & (position.cards | position.took):
        return "it is in your hand"
    if card == position.upcard and not (seat == DEALER and table.contract.picked_up[0]):
        return "the dealer took it" if table.contract.picked_up[0] else "nobody took the upcard"
    if card & shown(position)[1][seat]:
        is_trump = ranked(one(card), table.contract.trump)[0] & TRUMP
        return f"it did not follow {'trump' if is_trump else SUIT_NAMES[CARD_NAMES[card][1]]} earlier"
    return None
