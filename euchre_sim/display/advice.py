"""Advice on one position, for people to read."""

from euchre_sim.analysis.advice.answer import Answer
from euchre_sim.display.document import Block, Table, Text
from euchre_sim.display.matchup import at_score, who_played
from euchre_sim.display.wording import SUIT_SYMBOLS, bid_in_words, card, cards, counted, number, percent, points
from euchre_sim.engine.cards import CARD_BITS
from euchre_sim.engine.choices import Decision
from euchre_sim.formats.card_text import SUIT_NAMES
from euchre_sim.players.settings import Value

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

_MAX_COLUMNS = 7


def advice_blocks(found: Answer, reason: str) -> list[Block]:
    return [
        Text(question(found), "heading"),
        Text(verdict(found), "verdict"),
        Text(reason),
        *(Text(assumption, "warning") for assumption in found.assumptions),
        _values(found),
        _outcomes(found),
        Text(_habit(found)),
        Text(method(found), "note"),
    ]


def question(found: Answer) -> str:
    if found.decision == Decision.NAME_TRUMP:
        return f"Benny is turned up{at_score(found)}, so the dealer names trump before looking"
    holding = f"Seat {found.seat} holds {cards(found.hand)}{at_score(found)}"
    if found.trump is None:
        return f"{holding}, with {card(found.upcard)} turned {'up' if found.round == 1 else 'down'}"
    called = f"seat {found.maker} named {SUIT_NAMES[found.trump]}{', alone' if found.alone else ''}"
    return f"{holding}; {called}" + (f"; on the table: {cards(found.trick)}" if found.trick else "")


def verdict(found: Answer) -> str:
    options = found.options
    close = [choice_in_words(choice, found) for choice in found.close]
    if len(options) == 1:
        return f"The only choice: {close[0]}."
    if found.clear:
        gap = options[1].behind
        lead = f"{number(gap)} points" if found.score is None else f"{percent(gap)} in the chance of winning"
        return f"Best: {close[0]}, by {lead}."
    equal = not any(option.behind.margin for option in options if option.choice in found.close)
    verb = f"{close[0].split()[0]} "
    *others, last = [close[0], *(words.removeprefix(verb) for words in close[1:])]
    listed = f"{', '.join(others)} or {last}"
    return f"Best: {listed}, which came out the same every time." if equal else f"Too close to call: {listed}."


def method(found: Answer) -> str:
    return (
        f"Each choice was played out on the same {counted(found.layouts, 'layout')} of the unseen cards, by "
        f"{who_played(found)}. Intervals are 95%."
    )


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


def _values(found: Answer) -> Table:
    scored = found.score is not None
    rows = [
        [
            choice_in_words(option.choice, found),
            *([percent(option.win)] if option.win else []),
            points(option.net_points),
            (percent if scored else number)(option.behind) if rank else "",
        ]
        for rank, option in enumerate(found.options)
    ]
    columns = ["Choice", *(["Wins the game"] if scored else []), "Net points", "Behind the best"]
    return Table(columns, rows, marked=range(len(found.close)))


def _outcomes(found: Answer) -> Table:
    options = found.options[:_MAX_COLUMNS]
    shares = {words: [option.outcomes[name] for option in options] for name, words in OUTCOME_WORDS.items()}
    rows = [
        [words, *(f"{100 * share.value:.1f}" if share.value else "" for share in row)]
        for words, row in shares.items()
        if any(share.value for share in row)
    ]
    margin = max(share.margin for row in shares.values() for share in row)
    headings = ["\n".join(map(_heading, option.choice.split())) for option in options]
    return Table(["", *headings], rows, title=f"How the hand ends, in percent (± {100 * margin:.1f} at most)")


def _heading(word: str) -> str:
    return card(word) if word in CARD_BITS else SUIT_SYMBOLS.get(word, word)


def _habit(found: Answer) -> str:
    name, count = found.teams["a"].strategy, found.count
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
