"""Facts and rules in words, card by card. Like the oracle, this shares no code with what it judges."""

from tests.support import oracle

RANKS = "9TJQKA"


def facts(dealt, held, trump, upcard, seat, round_, score=None):
    """`dealt` is the hand before any pick-up, and `held` the hand after it."""
    near = oracle.SAME_COLOUR[trump]
    turned = trump if upcard == "BB" else upcard[1]
    trumps = [card for card in held if oracle.suit(card, trump) == trump]
    side = [card for card in held if card not in trumps]
    lengths = [sum(card[1] == suit for card in side) for suit in "CDHS" if suit != trump]
    named = dict(zip(("ace", "king", "queen", "ten", "nine"), "AKQT9", strict=True))
    return {
        "trumps": len(trumps),
        "bowers": sum(card[0] == "J" for card in trumps),
        "top_trumps": sum(card[0] in "BJA" for card in trumps),
        "right": f"J{trump}" in held,
        "left": f"J{near}" in held,
        **{f"trump_{word}": rank + trump in held for word, rank in named.items()},
        "aces": sum(card[0] == "A" for card in side),
        "kings": sum(card[0] == "K" for card in side),
        "next_ace": f"A{near}" in held,
        "suits": len({oracle.suit(card, trump) for card in held}),
        "voids": lengths.count(0),
        "singletons": lengths.count(1),
        "other_jacks": sum(card[0] == "J" and card[1] not in (trump, near) for card in dealt),
        "next_trumps": sum(
            oracle.suit(card, oracle.SAME_COLOUR[turned]) == oracle.SAME_COLOUR[turned] for card in dealt
        ),
        "seat": seat,
        "dealer": seat == 4,
        "round": round_,
        "call": "order" if round_ == 1 else "next" if turned == near else "crossing",
        "upcard_rank": "BB" if upcard == "BB" else upcard[0],
        "us": score[0] if score else None,
        "them": score[1] if score else None,
    }


def after_bidding(seat, maker, alone):
    role = "maker" if seat == maker else "partner" if seat == oracle.partner(maker) else "defender"
    return {"role": role, "alone": alone, "maker": maker}


def lead(kind, held, trump):
    """Every card that is as good an answer as any other."""
    trumps = [card for card in oracle.trumps_from_the_top(trump) if card in held]
    if kind.endswith("trump"):
        return trumps[:1] if kind == "top_trump" else trumps[-1:]
    side = [card for card in held if card not in trumps]
    near = oracle.SAME_COLOUR[trump]

    def length(card):
        return sum(other[1] == card[1] for other in side)

    def order(card):
        return RANKS.index(card[0]) * (-1 if kind == "high_side" else 1), length(card), card[1] == near

    wanted = {
        "ace": lambda card: card[0] == "A",
        "singleton": lambda card: card[0] != "A" and length(card) == 1,
        "next": lambda card: card[1] == near,
        "high_side": lambda card: card[0] != "A",
        "low_side": lambda card: True,
    }[kind]
    cards = [*filter(wanted, side)]
    return [card for card in cards if order(card) == min(map(order, cards))]
