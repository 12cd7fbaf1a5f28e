"""The game in words: what happened, and what you are asked. Nothing here tells what you could not have seen."""

from rich.text import Text

from euchre_sim.engine.choices import Decision
from euchre_sim.engine.rules import HOUSE_RULES
from euchre_sim.engine.scoring import Outcome
from euchre_sim.engine.seats import team_of
from euchre_sim.tui.hand import THEM, US, YOU, SeatedHand, arranged, role_of, short_name, suit_in_play, suit_mark
from euchre_sim.tui.scene import Banner, ScreenQuestion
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
    kind = Outcome(hand.played_out.outcome[0]).name.lower()
    if kind == "euchred" and hand.loners:
        kind = "lone_defence" if len(hand.loners) > 1 else "loner_euchred"
    elif hand.loners:
        kind = f"lone_{kind}"
    *took, points = _result_lines(hand, hand.our_net_points, words)
    lines = [*took, words(f"result.{kind}.why"), Text(), points]
    return Banner(words(f"result.{kind}.title"), lines, US if hand.our_net_points > 0 else THEM)


def results_compared(hand: SeatedHand, first: SeatedHand, first_net: int | None, words: Words) -> Banner:
    """The result of a deal played again, and under it the first result."""
    now, then = _result_lines(hand, hand.our_net_points, words), _result_lines(first, first_net, words)
    gain = 0 if first_net is None else hand.our_net_points - first_net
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
    scorers = TEAM_KEYS[US if net > 0 else THEM]
    return [*lines, words(f"result.points.{scorers}", points=words.count("points", abs(net)))]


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


def game_result(points: tuple[int, int], hands: int, words: Words) -> Banner:
    winner = None if points[US] == points[THEM] else points.index(max(points))
    title = words("game.tie" if winner is None else f"game.won.{TEAM_KEYS[winner]}")
    score = words("game.score", us=points[US], them=points[THEM])
    return Banner(title, [score, words("game.length", hands=words.count("hands", hands))], winner)


def question_for(hand: SeatedHand, words: Words) -> ScreenQuestion:
    if hand.decision is Decision.PLAY:
        return _card_question(hand, words)
    if hand.decision is Decision.DISCARD:
        cards = arranged(list(hand.legal), hand.trump)
        return ScreenQuestion(words("ask.discard"), cards, suggested=cards[-1], hand=hand)
    if hand.decision is Decision.SWAP:
        return _swap_question(hand, words)
    buttons = {choice: label(hand, choice, words) for choice in hand.legal}
    return ScreenQuestion(_prompt(hand, words), buttons=buttons, hand=hand)


def label(hand: SeatedHand, choice: str, words: Words) -> str:
    """A choice in a word or two, as on its button."""
    if hand.decision in (Decision.PLAY, Decision.DISCARD):
        return short_name(choice)
    if hand.decision is Decision.SWAP:
        return words("choice.keep").plain if choice == "pass" else " ".join(map(short_name, choice.split()))
    if hand.decision is Decision.DEFEND_ALONE:
        return words("choice.together" if choice == "pass" else "choice.alone").plain
    if choice == "pass":
        return words("choice.pass").plain
    suit, alone = choice[0], choice.endswith("alone")
    if hand.round == 2 or hand.decision is Decision.NAME_TRUMP:
        return f"{suit_mark(suit)} {words('choice.alone')}" if alone else words.suit_label(suit)
    if alone:
        return words("choice.alone").plain
    if hand.upcard == "BB":
        return words("choice.together").plain
    return words("choice.pick_up" if hand.turn == hand.dealer else "choice.order").plain


def _prompt(hand: SeatedHand, words: Words) -> Text:
    if hand.decision is Decision.NAME_TRUMP:
        return words("ask.blind")
    if hand.decision is Decision.DEFEND_ALONE:
        return words("ask.defend")
    if hand.round == 2:
        return words("ask.call" if "pass" in hand.legal else "ask.stuck", card=words.card(hand.upcard))
    suit = list(hand.legal)[-1][0]
    if hand.upcard == "BB":
        return words("ask.benny_alone", suit=words.suit(suit))
    key = "ask.pick_up" if hand.dealer == YOU else "ask.order" if suit in hand.legal else "ask.canadian"
    return words(key, suit=words.suit(suit), card=words.card(hand.upcard))


def _swap_question(hand: SeatedHand, words: Words) -> ScreenQuestion:
    held = hand.cards_of(YOU)
    cards = [card for card in held if any(card in choice for choice in hand.legal)]
    refusals = {card: words("refuse.go_under") for card in held if card not in cards}
    prompt = words("ask.go_under" if hand.rules.go_under else "ask.swap")
    return ScreenQuestion(prompt, cards, {"pass": label(hand, "pass", words)}, refusals=refusals, hand=hand)


def _card_question(hand: SeatedHand, words: Words) -> ScreenQuestion:
    cards, trump, trick = list(hand.legal), hand.trump, hand.tricks[-1]
    if trump is None or not trick:
        return ScreenQuestion(words("ask.lead"), cards, hand=hand)
    lead = next(iter(trick.values()))
    led = suit_in_play(lead, trump)
    values = {"suit": words.suit(led), "trump": words.suit(trump), "lead": words.card(lead)}

    def refusal(card: str) -> Text:
        if role_of(card, trump) == "left" and card[1] == led:
            return words("refuse.left_bower", left=short_name(card), **values)
        return words("refuse.odd_lead" if lead[1] != led else "refuse.follow", **values)

    prompt = words("ask.follow" if suit_in_play(cards[0], trump) == led else "ask.void", **values)
    refusals = {card: refusal(card) for card in hand.cards_of(YOU) if card not in cards}
    return ScreenQuestion(prompt, cards, refusals=refusals, hand=hand)
