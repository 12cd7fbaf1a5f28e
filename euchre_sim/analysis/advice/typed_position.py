"""A position from what a player types, and back. What could not have happened is refused, naming the fault."""

import re
import shlex
from collections.abc import Sequence
from dataclasses import asdict, dataclass, fields
from typing import Any

from euchre_sim.analysis.advice.layouts import FARMERS_CARDS, LayoutDealer
from euchre_sim.analysis.advice.position import Position, with_stand_ins
from euchre_sim.engine.cards import card_names
from euchre_sim.engine.choices import Decision
from euchre_sim.engine.dealing import HAND_SIZE, KITTY_SIZE
from euchre_sim.engine.games import Standing
from euchre_sim.engine.rules import ABOUT, Rules, hyphenated
from euchre_sim.engine.seats import DEALER, NOBODY, SEATS, on_dealers_team
from euchre_sim.errors import InputError
from euchre_sim.formats.card_text import UNKNOWN, Typed, bower_suit, card_set, parse_bids, parse_cards, parse_suit
from euchre_sim.formats.counts import parse_count, parse_seat, score_text
from euchre_sim.simulation.hand import FACE_DOWN, Hand, known_deal

_ANY_HAND = "AC KC QC JC AD"  # for a dealer who has not looked


@dataclass
class TypedPosition:
    """The options of `hand`, by their own names."""

    cards: Typed
    upcard: Typed
    seat: Any
    round: Any = None
    bids: Typed | None = None
    discard: Typed | None = None
    played: Typed | None = None
    trump: str | None = None
    farmer: Any = None
    gave: Typed | None = None
    took: Typed | None = None
    lone_defender: Any = None

    def __post_init__(self) -> None:
        """Numbers may come as text."""
        self.seat = parse_seat(self.seat, "--seat")
        self.round = None if self.round is None else parse_count(self.round, "--round", 2)
        self.farmer = None if self.farmer is None else parse_seat(self.farmer, "--farmer")
        if self.lone_defender is not None:
            self.lone_defender = parse_seat(self.lone_defender, "--lone-defender", least=0)

    def read(self, rules: Rules, standing: Standing | None = None) -> Position:
        upcard = typed_cards("--upcard", self.upcard, 1, rules)
        cards = typed_cards("Your hand", self.cards, HAND_SIZE, rules, self._bowers)
        if cards & upcard:
            raise InputError(f"{_named(upcard)} is both the upcard and in your hand. Give your five cards as dealt.")
        gave, took = self._swap(cards, upcard, rules)
        deal = known_deal([cards * (seat == self.seat) for seat in SEATS], upcard, took)
        hand = Hand.start(deal, rules, standing and standing.as_score(dealing=on_dealers_team(self.seat)))
        hand = self._after_swaps(hand, gave)
        if hand.decision is not Decision.SWAP:
            hand = self._after_bids(hand)
        hand = self._after_defenders(self._after_discard(hand))
        return after_plays(hand, self.seat, parse_cards(self.played or "", self._bowers, unknown=True))

    @property
    def _bowers(self) -> str | None:
        """The suit that `R` and `L` go by."""
        (upcard,) = parse_cards(self.upcard)
        offered = (self.trump and parse_suit(self.trump)) if upcard == "BB" else upcard[1]
        return bower_suit(parse_bids(self.bids or "", offered), None if self.round == 2 else offered)

    def _swap(self, cards: int, upcard: int, rules: Rules) -> tuple[int, int]:
        """What the asker gave and took, if anything. Another seat's swap is checked too."""
        is_own = self.gave is not None or self.took is not None or self.farmer == self.seat
        if not rules.swaps and (is_own or self.farmer):
            raise InputError("--farmer, --gave and --took need --farmers-hand or --go-under.")
        if not is_own:
            seen = (cards | upcard) & int(FARMERS_CARDS)
            needed, word = (KITTY_SIZE, "three") if rules.go_under else (HAND_SIZE, "five")
            if self.farmer and int(FARMERS_CARDS).bit_count() - seen.bit_count() < needed:
                raise InputError(f"Seat {self.farmer} cannot have had {word} nines and tens: you see {_named(seen)}.")
            return 0, 0
        if self.gave is None or self.took is None or self.farmer not in (None, self.seat):
            raise InputError("For your own swap give both --gave and --took. --farmer is for another seat's.")
        if not rules.go_under and (too_good := cards & ~int(FARMERS_CARDS)):
            raise InputError(f"Only a hand of nines and tens may swap, and you were dealt {_named(too_good)}.")
        gave = typed_cards("--gave", self.gave, KITTY_SIZE, rules, self._bowers)
        took = typed_cards("--took", self.took, KITTY_SIZE, rules, self._bowers)
        if not_held := gave & ~cards:
            raise InputError(f"--gave has {_named(not_held)}, which you were not dealt.")
        if too_good := gave & ~int(FARMERS_CARDS):
            raise InputError(f"Only nines and tens may go under, and --gave has {_named(too_good)}.")
        if seen := took & (cards | upcard):
            raise InputError(f"--took has {_named(seen)}, which was not hidden in the kitty.")
        return gave, took

    def _after_swaps(self, hand: Hand, gave: int) -> Hand:
        """It stops at the asker's own swap, unless something later was typed."""
        is_open = not gave and (self.farmer, self.round, self.bids, self.trump) == (None,) * 4
        while hand.decision is Decision.SWAP and not (is_open and hand.seat == self.seat):
            swaps_now = hand.seat == (self.seat if gave else self.farmer)
            hand = hand.after((_named(gave) or FACE_DOWN) if swaps_now else "pass")
        return hand

    def _after_bids(self, hand: Hand) -> Hand:
        if hand.decision is Decision.NAME_TRUMP:
            return self._after_benny(hand)
        own_turn = ((self.round or 1) - 1) * len(SEATS) + self.seat - 1
        hand = hand.after_bids(parse_bids(self.bids or "", hand.upcard[1]) or ["pass"] * own_turn)
        if self.trump is not None and parse_suit(self.trump) != hand.trump:
            raise InputError("--trump is for a turned-up Benny. Give other calls in --bids, as in pass,pass,H.")
        if hand.finished:
            raise InputError("Everyone passed twice, so the hand is thrown in and there is nothing to decide.")
        reached = int(hand.contract.round[0]) if hand.contract else hand.round
        if self.round not in (None, reached):
            raise InputError(f"These --bids end in round {reached}. Give every bid, from seat 1 in round 1.")
        return hand

    def _after_benny(self, hand: Hand) -> Hand:
        named = None if self.trump is None else parse_suit(self.trump)
        bids = parse_bids(self.bids or "", named)
        calls = bids[DEALER - 1 :] if bids[: DEALER - 1] == ["pass"] * (DEALER - 1) else bids
        if self.round == 2 or calls[:1] == ["pass"] or (not calls and self.seat != DEALER):
            raise InputError("With Benny turned up only the dealer bids, and must. Give that bid, as in --bids H.")
        return hand.after(named, *calls) if named else hand.after_bids(calls)

    def _after_discard(self, hand: Hand) -> Hand:
        if not (self.seat == DEALER and hand.decision is Decision.DISCARD):
            if self.discard is not None:
                raise InputError("--discard is for a dealer who has taken the upcard. Check --seat and --bids.")
            return hand.after(FACE_DOWN) if hand.decision is Decision.DISCARD else hand
        if self.discard is not None:
            discard = typed_cards("--discard", self.discard, 1, hand.rules, self._bowers)
            return hand.after(_named(discard), you=DEALER)
        if self.played is not None or self.lone_defender is not None:
            raise InputError("You took the upcard, so say what you put down with --discard.")
        return hand

    def _after_defenders(self, hand: Hand) -> Hand:
        """It stops at the asker's own turn to defend alone, unless something later was typed."""
        if self.lone_defender and not hand.contract:
            raise InputError("--lone-defender needs --bids that end with someone going alone.")
        if self.lone_defender is not None or self.played is not None:
            return hand.after_defenders(self.lone_defender or NOBODY)
        while hand.decision is Decision.DEFEND_ALONE and hand.seat != self.seat:
            hand = hand.after("pass")
        return hand


POSITION_COLUMNS = tuple(field.name for field in fields(TypedPosition))
NEEDED_COLUMNS = POSITION_COLUMNS[:3]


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


def typed_choice(typed: str, position: Position) -> str:
    """The name of one of the position's choices, from any form that its cards or bids may take."""
    hand, passes = position.hand, len(position.bids)
    offered = hand.upcard[1] if hand.upcard != "BB" else hand.trump or next(iter(position.choices))[0]
    try:
        name = " ".join(parse_bids(["pass"] * passes + [typed], offered)[passes:])
    except InputError:
        if position.decision in (Decision.BID, Decision.NAME_TRUMP, Decision.DEFEND_ALONE):
            raise
        name = _named(card_set(parse_cards(typed, hand.trump)))
    name = name.split()[-1] if position.decision is Decision.DEFEND_ALONE and name else name
    if name not in position.choices:
        raise InputError(f"{typed!r} is not a choice here. The choices are: {', '.join(position.choices)}.")
    return name


def _named(cards: int) -> str:
    return " ".join(card_names(cards))


def after_plays(hand: Hand, seat: int, cards: Sequence[str]) -> Position:
    """The seat's turn after those cards, in a hand as it has seen it. `?` and `?C` are cards that it has forgotten."""
    if cards and hand.decision is not Decision.PLAY:
        raise InputError(f"{cards[0]} cannot be played before trump is named. Give --bids up to the call.")
    if "BB" in cards:
        typed_cards("--played", "BB", 1, hand.rules)
    hand, forgotten = with_stand_ins(hand, seat, cards)
    position = Position(hand, seat, forgotten)
    if cards and not forgotten and not LayoutDealer(position).possible:
        before, card = next(move for move in reversed(hand.moves) if LayoutDealer(Position(move.before, seat)).possible)
        raise InputError(f"Seat {before.seat} cannot have played {card}: the unseen cards then fit nobody's voids.")
    if hand.finished:
        raise InputError("All five tricks have been played, so there is nothing to decide.")
    if hand.contract and hand.contract.sits_out(seat)[0]:
        raise InputError(f"Seat {seat} sits out while its partner plays alone, so has nothing to decide.")
    if hand.seat != seat:
        option = "--played" if hand.contract else "--bids"
        raise InputError(f"It is seat {hand.seat}'s turn, not seat {seat}'s. Give {option} up to yours.")
    if any(card == UNKNOWN for _, card in position.tricks[-1][:1]):
        raise InputError("What you may play depends on the suit led. Give that suit at least, as in ?C.")
    return Position.of(hand) if hand.decision is Decision.NAME_TRUMP else position


def hand_command(position: Position, **options: object) -> str:
    """`options` are further arguments of `hand`, such as `against`. Those that are None or False are left out."""
    arguments = _position_arguments(position) | options | _rule_arguments(position)
    words = ["euchre-sim hand", str(arguments.pop("cards"))]
    for name, value in arguments.items():
        if value is not None and value is not False:
            words += [f"--{hyphenated(name)}", *([] if value is True else [_quoted(str(value))])]
    return " ".join(words)


def _position_arguments(position: Position) -> dict[str, object]:
    hand, contract, standing = position.hand, position.hand.contract, position.standing
    own = {before.decision: choice for before, choice in hand.moves if choice not in ("pass", FACE_DOWN)}
    past_a_swap = position.rules.swaps and position.decision is not Decision.SWAP
    defended = contract and contract.alone[0] and position.rules.defend_alone and position.decision is Decision.PLAY
    return {
        "cards": _named(position.cards) or _ANY_HAND,
        "upcard": hand.upcard,
        "seat": position.seat,
        "farmer": None if position.took else position.farmer or None,
        "gave": own.get(Decision.SWAP),
        "took": _named(position.took) or None,
        "trump": None if contract else own.get(Decision.NAME_TRUMP),
        "round": hand.round if hand.round == 2 or past_a_swap else None,
        "bids": ",".join(bid for _, bid in position.bids) if contract else None,
        "discard": own.get(Decision.DISCARD),
        "lone_defender": int(contract.lone_defender[0]) if contract and defended else None,
        "played": " ".join(card for trick in position.tricks for _, card in trick) or None,
        "score": standing and score_text([standing.ours, standing.theirs]),
    }


def _rule_arguments(position: Position) -> dict[str, object]:
    standing, usual = position.standing, asdict(Rules())
    rules = asdict(position.rules) | {"first_dealer": None, "hands_per_game": standing and standing.hands_left}
    if rules["hands_per_game"]:
        del rules["game_to"]
    return {
        name: rule for name, rule in rules.items() if rule != usual[name] and (standing or not ABOUT[name].games_only)
    }


def _quoted(value: str) -> str:
    """Double quotes, where they are enough, work in every shell."""
    return f'"{value}"' if re.fullmatch(r"[\w,]*[ ?][\w ,?]*", value) else shlex.quote(value)
