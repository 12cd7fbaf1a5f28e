"""The `hand` command that asks about a position."""

import re
import shlex
from dataclasses import asdict

from euchre_sim.analysis.advice.position import Position
from euchre_sim.engine.cards import card_names
from euchre_sim.engine.choices import Decision
from euchre_sim.engine.rules import ABOUT, Rules, hyphenated
from euchre_sim.formats.counts import score_text
from euchre_sim.simulation.hand import FACE_DOWN

_ANY_HAND = "AC KC QC JC AD"  # for a dealer who has not looked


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
        "cards": " ".join(card_names(position.cards)) or _ANY_HAND,
        "upcard": hand.upcard,
        "seat": position.seat,
        "farmer": None if position.took else position.farmer or None,
        "gave": own.get(Decision.SWAP),
        "took": " ".join(card_names(position.took)) or None,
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
