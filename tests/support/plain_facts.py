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


def unseen(view):
    """The cards that another player may hold, from a plain view."""
    dealer_took_upcard = view.round == 1 and not (view.alone and view.maker == 2)
    seen = {*view.hand, *view.farmer_gave, view.discard, *(card for _, card in view.plays)}
    pack = [rank + suit for rank in RANKS for suit in "CDHS"] + ["BB"] * view.rules.benny
    return [card for card in pack if card not in seen and (dealer_took_upcard or card != view.upcard)]


def outranks(card, other, trump):
    """Within one suit."""
    order = oracle.trumps_from_the_top(trump) if oracle.suit(card, trump) == trump else [r + card[1] for r in "AKQJT9"]
    return oracle.suit(card, trump) == oracle.suit(other, trump) and order.index(card) < order.index(other)


def beats(card, best, trump):
    return outranks(card, best, trump) or oracle.suit(card, trump) == trump != oracle.suit(best, trump)


def is_boss(card, view):
    return not any(outranks(other, card, view.trump) for other in unseen(view))


def best_of(trick, trump):
    """The winning seat and card, or two Nones."""
    best = trick[0] if trick else (None, None)
    for play in trick:
        best = play if beats(play[1], best[1], trump) else best
    return best


def tricks_of(view):
    """The seats in play, the finished tricks, and the trick on the table."""
    absent = [oracle.partner(seat) for seat in (view.maker if view.alone else None, view.lone_defender) if seat]
    seats = [seat for seat in (1, 2, 3, 4) if seat not in absent]
    *finished, current = (view.plays[at : at + len(seats)] for at in range(0, len(view.plays) + 1, len(seats)))
    return seats, finished, current


def in_play(view):
    """Every fact but `count`, at a discard or a card, from a plain view."""
    seat, trump, partner = view.seat, view.trump, oracle.partner(view.seat)
    seats, finished, trick = tricks_of(view)
    (winner, best), led = best_of(trick, trump), oracle.suit(trick[0][1], trump) if trick else None
    ours = sum(best_of(each, trump)[0] in (seat, partner) for each in finished)
    shown_out = {
        player
        for each in (*finished, trick)
        for player, card in each
        if oracle.suit(each[0][1], trump) == trump != oracle.suit(card, trump)
    }
    before = len(trick)
    if len(view.hand) == 6:
        after = view.maker if view.alone and view.rules.loner_lead else 4
        before = sorted(seats, key=lambda each: (each - after - 1) % 4).index(seat)
    bosses = [oracle.suit(card, trump) for card in view.hand if is_boss(card, view)]
    own = {*view.hand, view.discard, *(card for player, card in view.plays if player == seat)}
    return {
        **facts(own - {view.upcard, None}, view.hand, trump, view.upcard, seat, view.round, view.score),
        **after_bidding(seat, view.maker, view.alone),
        "trick": len(finished) + 1,
        "place": 4 if before == len(seats) - 1 else before + 1,
        "trump_led": led == trump,
        "can_follow": any(oracle.suit(card, trump) == led for card in view.hand),
        "partner_winning": winner == partner,
        "boss_winning": bool(trick) and is_boss(best, view),
        "trumped": bool(trick) and led != trump == oracle.suit(best, trump),
        "can_win": bool(trick) and any(beats(card, best, trump) for card in view.legal),
        "boss_trump": trump in bosses,
        "side_bosses": len(bosses) - bosses.count(trump),
        "trumps_out": sum(oracle.suit(card, trump) == trump for card in unseen(view)),
        "our_tricks": ours,
        "their_tricks": len(finished) - ours,
        "maker_on_left": view.maker == seat % 4 + 1,
        "maker_on_right": seat == view.maker % 4 + 1,
        "they_lack_trump": shown_out >= set(seats) - {seat, partner},
        "partner_lacks_trump": partner in shown_out,
    }


def cards_of_kind(kind, view):
    """Every legal card that is as good an answer as any other."""
    trump, near = view.trump, oracle.SAME_COLOUR[view.trump]
    trumps = [card for card in oracle.trumps_from_the_top(trump) if card in view.legal]
    side = [card for card in view.legal if card not in trumps]
    if kind.endswith("trump"):
        return {"top_trump": trumps[:1], "second_trump": trumps[1:2], "low_trump": trumps[-1:]}[kind]
    if kind.endswith("winner"):
        _, best = best_of(tricks_of(view)[2], trump)
        winners = [card for card in view.legal if best and beats(card, best, trump)]
        winners.sort(key=lambda card: sum(beats(card, other, trump) for other in view.legal))
        return winners[:1] if kind == "cheapest_winner" else winners[-1:]
    if kind == "lowest" and not side:
        return trumps[-1:]

    def length(card):
        return sum(other[1] == card[1] for other in view.hand if oracle.suit(other, trump) != trump)

    def order(card):
        return RANKS.index(card[0]) * (-1 if kind in ("high_side", "boss") else 1), length(card), card[1] == near

    wanted = {
        "ace": lambda card: card[0] == "A",
        "singleton": lambda card: card[0] != "A" and length(card) == 1,
        "next": lambda card: card[1] == near,
        "high_side": lambda card: card[0] != "A",
        "low_side": lambda card: True,
        "lowest": lambda card: True,
        "boss": lambda card: is_boss(card, view),
        "long_suit": lambda card: length(card) == max(map(length, side)),
    }[kind]
    cards = [*filter(wanted, side)]
    return [card for card in cards if order(card) == min(map(order, cards))]
