"""What happened, in sentences. None of them tells what the person could not have seen."""

from rich.text import Text

from euchre_sim.engine.choices import Decision
from euchre_sim.engine.rules import HOUSE_RULES
from euchre_sim.engine.scoring import Outcome
from euchre_sim.engine.seats import team_of
from euchre_sim.tui.faces import short_name
from euchre_sim.tui.game import Game
from euchre_sim.tui.hand import THEM, US, YOU, PastHand, SeatedHand
from euchre_sim.tui.scene import Banner
from euchre_sim.tui.words import TEAM_KEYS, Words


def move_news(hand: SeatedHand, choice: str, words: Words) -> Text:
    """The sentence for any move but a card played."""
    player = hand.turn
    if hand.decision is Decision.DISCARD:
        return words.about(player, "news.discard", card=words.card(choice) if player == YOU else "")
    if hand.decision is Decision.SWAP:
        return words.about(player, "news.go_under" if hand.rules.go_under else "news.swap")
    if hand.decision is Decision.DEFEND_ALONE:
        return words.about(player, "news.defend_together" if choice == "pass" else "news.defend_alone")
    if choice == "pass":
        return words.about(player, "news.pass")
    told = words.about(player, f"news.{_kind_of_call(hand)}", suit=words.suit(choice[0]))
    return told + Text(" ") + words.about(player, "news.alone") if choice.endswith("alone") else told


def _kind_of_call(hand: SeatedHand) -> str:
    if hand.decision is Decision.NAME_TRUMP:
        return "blind"
    if hand.round == 2:
        return "call" if "pass" in hand.legal else "stuck"
    if hand.upcard == "BB":
        return "take_benny"
    return "pick_up" if hand.turn == hand.dealer else "order"


def hand_result(hand: SeatedHand, words: Words) -> Banner:
    """What a finished hand scored, and why."""
    if hand.maker is None:
        return Banner(words("result.thrown_in.title"), [words("result.thrown_in.why")], None)
    kind = hand.outcome.name.lower()
    if hand.outcome is Outcome.EUCHRED and hand.loners:
        kind = "lone_defence" if len(hand.loners) > 1 else "loner_euchred"
    elif hand.loners:
        kind = f"lone_{kind}"
    *took, points = _result_lines(hand, hand.our_net_points, words)
    lines = [*took, words(f"result.{kind}.why"), Text(), points]
    return Banner(words(f"result.{kind}.title"), lines, US if hand.our_net_points > 0 else THEM)


def results_compared(hand: SeatedHand, past: PastHand, words: Words) -> Banner:
    """The result of a deal played again, and under it the first result."""
    now, then = _result_lines(hand, hand.our_net_points, words), _result_lines(past.hand, past.our_net_points, words)
    gain = 0 if past.our_net_points is None else hand.our_net_points - past.our_net_points
    lines = [*now, Text(), words("again.before"), *then]
    return Banner(words("again.now"), lines, US if gain > 0 else THEM if gain else None)


def _result_lines(hand: SeatedHand, net: int | None, words: Words) -> list[Text]:
    """Who named what and took how many tricks, as far as that is known, and then the points."""
    lines = []
    if hand.maker is not None:
        makers, suit = TEAM_KEYS[team_of(hand.maker)], words.suit(str(hand.trump))
        tricks = words.count("tricks", int(hand.played_out.maker_tricks[0])) if hand.finished else ""
        lines.append(words(f"result.took.{makers}" if tricks else f"result.named.{makers}", suit=suit, tricks=tricks))
    if not net:
        return [*lines, words("result.thrown_in.title" if hand.finished and not lines else "result.no_points")]
    return [
        *lines,
        words(f"result.points.{TEAM_KEYS[US if net > 0 else THEM]}", points=words.count("points", abs(net))),
    ]


def story(hand: SeatedHand, words: Words) -> list[Text]:
    """All that a player needs to know of the hand so far, in few enough lines for the panel."""
    rules = [words(f"option.{rule}").plain for rule in HOUSE_RULES if getattr(hand.rules, rule)]
    turned_down = any(each.round == 2 for each in (hand, *(move.before for move in hand.moves)))
    lines = [Text(f"{', '.join(rules)}.")] if rules else []
    lines.append(words.about(hand.dealer, "news.deal"))
    lines.append(words("news.turned_down" if turned_down else "news.upcard", card=words.card(hand.upcard)))
    for before, choice in hand.moves:
        goes_without_saying = choice == "pass" and not (before.decision is Decision.BID and before.round == hand.round)
        is_unseen_discard = before.decision is Decision.DISCARD and before.turn != YOU
        if not (before.decision is Decision.PLAY or goes_without_saying or is_unseen_discard):
            lines.append(move_news(before, choice, words))
    for number, trick in enumerate(hand.tricks[:-1], 1):
        cards = " ".join(map(short_name, trick.values()))
        lines.append(words.about(next(iter(trick)), "news.past_trick", number=number, cards=cards))
    return lines


def game_result(game: Game, words: Words) -> Banner:
    title = words("game.tie" if game.winner is None else f"game.won.{TEAM_KEYS[game.winner]}")
    score = words("game.score", us=game.points[US], them=game.points[THEM])
    return Banner(title, [score, words("game.length", hands=words.count("hands", len(game.hands)))], game.winner)
