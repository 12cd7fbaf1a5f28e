"""What happened, in sentences. None of them tells what the person could not have seen."""

from rich.text import Text

from euchre_sim.engine.choices import Decision
from euchre_sim.engine.scoring import Outcome
from euchre_sim.engine.seats import team_of
from euchre_sim.tui.game import Game
from euchre_sim.tui.hand import THEM, US, YOU, SeatedHand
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
    scorers = US if hand.our_net_points > 0 else THEM
    kind = hand.outcome.name.lower()
    if hand.outcome is Outcome.EUCHRED and hand.loners:
        kind = "lone_defence" if len(hand.loners) > 1 else "loner_euchred"
    elif hand.loners:
        kind = f"lone_{kind}"
    took = words(
        f"result.took.{TEAM_KEYS[team_of(hand.maker)]}",
        suit=words.suit(str(hand.trump)),
        tricks=words.count("tricks", int(hand.played_out.maker_tricks[0])),
    )
    points = words(f"result.points.{TEAM_KEYS[scorers]}", points=words.count("points", abs(hand.our_net_points)))
    return Banner(words(f"result.{kind}.title"), [took, words(f"result.{kind}.why"), Text(), points], scorers)


def game_result(game: Game, words: Words) -> Banner:
    title = words("game.tie" if game.winner is None else f"game.won.{TEAM_KEYS[game.winner]}")
    score = words("game.score", us=game.points[US], them=game.points[THEM])
    return Banner(title, [score, words("game.length", hands=words.count("hands", len(game.hands)))], game.winner)
