"""Your decisions, put as questions."""

from rich.text import Text

from euchre_sim.engine.choices import Decision
from euchre_sim.tui.faces import arranged, role_of, short_name, suit_in_play, suit_mark
from euchre_sim.tui.hand import YOU, SeatedHand
from euchre_sim.tui.scene import ScreenQuestion
from euchre_sim.tui.words import Words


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
