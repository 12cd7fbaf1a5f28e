"""Advice on one position, for people to read: the question, all that led up to it, and the answer."""

import numpy as np
from numpy.typing import NDArray

from euchre_sim.analysis.advice.advise import CLUB_PLAYER, Consultation
from euchre_sim.analysis.advice.answer import Answer
from euchre_sim.analysis.advice.playouts import THROWN_IN
from euchre_sim.analysis.advice.position import Position
from euchre_sim.analysis.advice.valuation import Advice
from euchre_sim.display.document import Block, Table, Text
from euchre_sim.display.matchup import at_score, who_played
from euchre_sim.display.wording import (
    SUIT_SYMBOLS,
    bid_in_words,
    capitalised,
    card,
    cards,
    counted,
    listed,
    number,
    percent,
    points,
)
from euchre_sim.engine.cards import CARD_BITS, card_names
from euchre_sim.engine.choices import Decision
from euchre_sim.engine.seats import SEATS
from euchre_sim.formats.card_text import SUIT_NAMES, UNKNOWN, is_unknown
from euchre_sim.players.settings import Value
from euchre_sim.players.strategy import Strategy
from euchre_sim.simulation.hand import FACE_DOWN
from euchre_sim.stats.estimates import EXACTLY_ZERO

OUTCOME_WORDS = {
    "we_march_alone": "We march alone",
    "we_march": "We march",
    "we_make": "We make it",
    "we_are_euchred": "We're euchred",
    "thrown_in": "Thrown in",
    "they_are_euchred": "They're euchred",
    "they_make": "They make it",
    "they_march": "They march",
    "they_march_alone": "They march alone",
}

MEASURE_WORDS = {"net_points": "Net points", "own_points": "Own points", "win": "Wins the game"}
TOTAL_POINTS_NOTE = "Choices are ranked by your side's own points, but the stand-ins still play for net points."

_MAX_COLUMNS = 7
_CALL_WORDS = ("orders", "calls next", "crosses")  # for `CALLS`
_PARTNERS_WORDS = {
    "orders": "orders {} of the time",
    "calls": "calls {} of the time",
    "donates": "donates: orders {} of the time, and is mostly euchred, to stop a loner",
    "takes_trick": "takes this trick {} of the time",
}


def advice_blocks(
    found: Answer, position: Position, consultation: Consultation, own: Strategy, command: str
) -> list[Block]:
    """`own` is the asker's strategy, and `command` asks the question again."""
    advice, club = consultation.advice, consultation.club
    return [
        Text(_question(found), "heading"),
        *map(Text, _story(position)),
        Text(_verdict(found, advice), "verdict"),
        *([Text(_club_verdict(found, advice, club), "verdict")] if club and len(found.options) > 1 else []),
        Text(reason(found, advice)),
        *(Text(assumption, "warning") for assumption in found.assumptions),
        _values(found),
        _outcomes(found),
        Text(_habit(found, position, own)),
        Text(_method(found, advice), "note"),
        Text(command, "code"),
    ]


def _verdict(found: Answer, advice: Advice) -> str:
    close = _either(found.close, found)
    if len(found.options) == 1:
        return f"The only choice: {close}."
    if any(advice.lead_over(choice) != EXACTLY_ZERO for choice in found.close):
        return f"Too close to call: {close}."
    if not found.clear:
        are_equals = set(found.close) == set(advice.equals[found.best])
        close += ", which are equal cards" if are_equals else ", which came out the same every time"
    if advice.rival is None:
        return f"Best: {close}."
    if advice.gap(found.best, advice.rival) == EXACTLY_ZERO:
        same = "The chance of winning is the same" if found.ranked_by == "win" else "Your own points are the same"
        lead = number(advice.lead_over(advice.rival))
        return f"Best: {close}, by {lead} net points. {same} if you {choice_in_words(advice.rival, found)}."
    return f"Best: {close}, by {_gap(advice, found.best, advice.rival)}."


def _club_verdict(found: Answer, advice: Advice, club: Advice) -> str:
    if found.holds and advice.rival in found.close and set(club.close) != set(found.close):
        return f"At a club table: {_either(club.close, found)}."
    if found.holds:
        return "That holds at a club table."
    better = next(choice for choice in club.ranking if club.gap(choice, found.best).side_of(0) > 0)
    gain = _gap(club, better, found.best)
    return f"But at a club table, {choice_in_words(better, found)}: there it is better by {gain}."


def _gap(advice: Advice, better: str, worse: str) -> str:
    gap = advice.gap(better, worse)
    return f"{percent(gap)} in the chance of winning" if advice.ranked_by == "win" else f"{number(gap)} points"


def _either(choices: list[str], found: Answer) -> str:
    """`lead A♠, K♠ or 9♥`: only a card's verb is shared."""
    first, *others = (choice_in_words(choice, found) for choice in choices)
    verb = f"{first.split()[0]} " if choices[0] in CARD_BITS else ""
    return listed([first, *(words.removeprefix(verb) for words in others)], "or")


def _method(found: Answer, advice: Advice) -> str:
    raced = any(advice.layouts_of(choice) < found.layouts for choice in advice.equals)
    which, rest = ("The closest choices were", ", and the rest on fewer") if raced else ("Each choice was", "")
    club = f" A club table has {CLUB_PLAYER} in the other three seats." if found.club else ""
    total_points = f" {TOTAL_POINTS_NOTE}" if found.ranked_by == "own_points" else ""
    return (
        f"{which} played out on the same {counted(found.layouts, 'layout')} of the unseen cards{rest}, "
        f"by {who_played(found)}.{club}{total_points} Intervals are 95%."
    )


def _values(found: Answer) -> Table:
    measures = dict.fromkeys([found.ranked_by, *(["win"] if found.score else []), "net_points"])
    shown, ranked_by = {"win": percent, "net_points": points, "own_points": number}, found.ranked_by
    at_the_club = {each.choice: shown[ranked_by](each[ranked_by]) for each in found.club.options} if found.club else {}
    rows = [
        {
            "Choice": choice_in_words(option.choice, found),
            **{MEASURE_WORDS[measure]: shown[measure](option[measure]) for measure in measures},
            "Behind the best": (percent if ranked_by == "win" else number)(option.behind) if rank else "",
            "At a club table": at_the_club.get(option.choice),
        }
        for rank, option in enumerate(found.options)
    ]
    return Table.of(rows, marked=range(len(found.close)))


def _outcomes(found: Answer) -> Table:
    options = found.options[:_MAX_COLUMNS]
    shares = {words: [option.outcomes[name] for option in options] for name, words in OUTCOME_WORDS.items()}
    rows = [
        [words, *(f"{100 * share.value:.1f}" if share.value else "" for share in row)]
        for words, row in shares.items()
        if any(share.value for share in row)
    ]
    margin = max(share.margin for row in shares.values() for share in row)
    signs = SUIT_SYMBOLS | {name: card(name) for name in CARD_BITS}
    headings = ["\n".join(signs.get(word, word) for word in option.choice.split()) for option in options]
    return Table(["", *headings], rows, title=f"How the hand ends, in percent (± {100 * margin:.1f} at most)")


def _habit(found: Answer, position: Position, own: Strategy) -> str:
    """What the asker's strategy would do, or at a card that none of its lines decides, its card player."""
    by_card_player = own.decider(position.decision) is own.player and found.line is None
    name, count = own.play if by_card_player else own.name, found.count
    would = f"would {choice_in_words(found.usual_choice, found)}"
    if found.line is not None:
        return f'Left to itself, {name} {would}, by its line "{found.line}".'
    if count is None:
        return f"Left to itself, {name} {would}."
    suit = SUIT_NAMES[count.suit]
    if count.count is None:
        return f"{name} holds too few trumps to count this hand in {suit}, and {would}."
    needs = _threshold(count.threshold, "bid" if count.alone_threshold is not None else "defend alone")
    if count.alone_threshold is not None:
        differs = f" (it counts {count.alone_count:g} alone)" if count.alone_count != count.count else ""
        needs += f" and {_threshold(count.alone_threshold, 'go alone')}{differs}"
    adjusting = ", before allowing for the score" if found.score else ""
    return f"{name} counts {count.count:g} in {suit}. Here it {needs}{adjusting}. It {would}."


def _threshold(threshold: Value, deed: str) -> str:
    return f"will never {deed}" if isinstance(threshold, str) else f"needs {threshold:g} to {deed}"


def reason(found: Answer, advice: Advice) -> str:
    """Why the best choice is best: how the hand ended after it and after its rival, and what it rests on."""
    clauses = (_clause(choice, found, advice) for choice in filter(None, (found.best, advice.rival)))
    endings = capitalised("; ".join(clauses)) + "."
    if (part := advice.partners_part) is None:
        return endings
    deed = _PARTNERS_WORDS[part.deed].format(_share(part.share))
    return f"{endings} This rests on your partner, who, if you {choice_in_words(found.best, found)}, {deed}."


def _clause(choice: str, found: Answer, advice: Advice) -> str:
    shares = advice.endings(choice).sum(axis=0)
    # By call, and from the makers' euchre up to their lone march.
    sides = {"your side": shares[:, THROWN_IN - 1 :: -1], "the other side": shares[:, THROWN_IN + 1 :]}
    deed = f"if you {choice_in_words(choice, found)}"
    if found.decision == Decision.SWAP:
        scores = sides["your side"][:, 1:].sum() + sides["the other side"][:, 0].sum()
        return f"{deed}, your side scores {_share(scores)} of the time"
    if not any(made.any() for made in sides.values()):
        return f"{deed}, the hand is thrown in"
    side, call, made = max(
        ((side, call, made) for side, calls in sides.items() for call, made in zip(_CALL_WORDS, calls, strict=True)),
        key=lambda commonest: commonest[-1].sum(),
    )
    if (found.decision, choice) == (Decision.BID, "pass"):
        scores = _share(made[1:].sum() / made.sum())
        return f"{deed}, {side} {call} {_share(made.sum())} of the time, and then scores {scores}"
    return f"{deed}, {side} {_results(made)}"


def _results(made: NDArray[np.float64]) -> str:
    euchred, marches = _share(made[0] / made.sum()), _share(made[2:].sum() / made.sum())
    if not made[0]:
        return f"is never euchred and marches {marches} of the time" if made[2:].any() else "always takes one point"
    return f"is euchred {euchred} of the time" + (f" and marches {marches}" if made[2:].any() else "")


def _share(share: float) -> str:
    """Rounding never makes a rare thing impossible, or a likely one certain."""
    words = f"{share:.0%}"
    return {"0%": "under 1%", "100%": "over 99%"}.get(words, words) if 0 < round(share, 9) < 1 else words


def _question(found: Answer) -> str:
    if found.decision == Decision.NAME_TRUMP:
        return f"Benny is turned up{at_score(found)}, so the dealer names trump before looking"
    holding = f"Seat {found.seat} holds {cards(found.hand)}{at_score(found)}"
    if found.trump is None:
        return f"{holding}, with {card(found.upcard)} turned {'up' if found.round == 1 else 'down'}"
    called = f"seat {found.maker} named {SUIT_NAMES[found.trump]}{', alone' if found.alone else ''}"
    return f"{holding}; {called}" + (f"; on the table: {' '.join(map(_card, found.trick))}" if found.trick else "")


def choice_in_words(choice: str, found: Answer) -> str:
    decision = found.decision
    if decision in (Decision.PLAY, Decision.DISCARD):
        return f"{'lead' if decision == Decision.PLAY and not found.trick else decision} {card(choice)}"
    if decision == Decision.DEFEND_ALONE:
        return "defend together" if choice == "pass" else "defend alone"
    if decision == Decision.SWAP:
        return "keep the hand" if choice == "pass" else f"give {cards(choice.split())}"
    if decision == Decision.NAME_TRUMP:
        return f"name {SUIT_NAMES[choice[0]]}"
    return bid_in_words(choice, found.round, found.seat)


def _story(position: Position) -> list[str]:
    """A line for the deal, one for the bids, and one for each trick. What the question itself says is left out."""
    hand, standing = position.hand, position.standing
    deal = [f"Upcard {card(hand.upcard)}."] if hand.contract else []
    if set(card_names(position.cards)) != set(hand.held(position.seat)):
        deal.append(f"You were dealt {cards(card_names(position.cards))}.")
    deal += filter(None, (_aside(position, before.decision, before.seat, choice) for before, choice in hand.moves))
    if standing and standing.hands_left:
        deal.append(f"Hands left, counting this one: {standing.hands_left}.")
    lines = [" ".join(deal), _bids(position)]
    winners = [trick[0][0] if trick else position.seat for trick in position.tricks[1:]]
    for done, trick in enumerate(filter(None, position.tricks)):
        played = ", ".join(f"{_who(position, seat)} {_card(name)}" for seat, name in trick)
        taken = f"; {_who(position, winners[done])} took it" if done < len(winners) else ""
        lines.append(f"Trick {done + 1}: {played}{taken}.")
    return list(filter(None, lines))


def _bids(position: Position) -> str:
    bids = [bid_in_words(bid, turn // len(SEATS) + 1, seat) for turn, (seat, bid) in enumerate(position.bids)]
    rounds = [", ".join(bids[first : first + len(SEATS)]) for first in range(0, len(bids), len(SEATS))]
    return f"Bids, from seat {position.bids[0][0]}: {'; '.join(rounds)}." if bids else ""


def _aside(position: Position, decision: Decision, seat: int, choice: str) -> str | None:
    """A swap, the asker's discard, or a lone defence."""
    if decision is Decision.SWAP and choice != "pass":
        own = f"You gave {cards(choice.split())} for {cards(card_names(position.took))}." if position.took else None
        return own or f"Seat {seat} swapped with the kitty."
    if decision is Decision.DISCARD and choice != FACE_DOWN:
        return f"You put down {card(choice)}."
    if decision is Decision.DEFEND_ALONE and choice != "pass":
        return f"Seat {seat} defends alone."
    return None


def _who(position: Position, seat: int) -> str:
    return "you" if seat == position.seat else f"seat {seat}"


def _card(name: str) -> str:
    return UNKNOWN + SUIT_SYMBOLS.get(name[1:], "") if is_unknown(name) else card(name)
