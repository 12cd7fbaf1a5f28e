"""Euchre card by card, in plain Python. It shares no code with the engine, so that it can judge it."""

DECK = [rank + suit for suit in "CDHS" for rank in "9TJQKA"]
SAME_COLOUR = {"C": "S", "S": "C", "D": "H", "H": "D"}
SEATS = (1, 2, 3, 4)
DEALER = 4


def left(seat):
    return seat % 4 + 1


def partner(seat):
    return left(left(seat))


def trumps_from_the_top(trump):
    return ["BB", "J" + trump, "J" + SAME_COLOUR[trump], *(rank + trump for rank in "AKQT9")]


def suit(card, trump):
    return trump if card in trumps_from_the_top(trump) else card[1]


def playable(hand, led, trump):
    following = [card for card in hand if led and suit(card, trump) == suit(led, trump)]
    return following or list(hand)


def best_card(cards, trump):
    order = trumps_from_the_top(trump) + [rank + suit(cards[0], trump) for rank in "AKQJT9"]
    return next(card for card in order if card in cards)


def allowed_bids(seat, round_, upcard, rules):
    if round_ == 1:
        with_partner = [] if rules.canadian_loner and seat == 2 else [upcard[1]]
        return {"pass", f"{upcard[1]} alone", *with_partner}
    calls = {letter + how for letter in "CDHS" if letter != upcard[1] for how in ("", " alone")}
    return calls if rules.stick_the_dealer and seat == DEALER else calls | {"pass"}


def is_farmers_hand(hand):
    return all(card[0] in "9T" for card in hand)


def may_give(hand, rules):
    """The cards from which a swap may be made up."""
    low = [card for card in hand if card[0] in "9T"]
    return low if (rules.go_under and len(low) >= 3) or (rules.farmers_hand and len(low) == 5) else []


def cards_in(cell):
    return (cell or "").split()


def check_hand(row, rules):
    """Asserts that an exported hand could have happened and is rightly described. Returns what it saw happen."""
    seen = set()
    hands = _dealt(row, rules, seen)
    if row["maker"] is None:
        assert not rules.stick_the_dealer
        assert row["upcard"] != "BB"
        assert not any(row[column] for column in ("round", "trump", "alone", "discard", "plays", "maker_tricks"))
        assert not any(row.get(column) for column in ("maker_team", "call", "stuck", "trumps", "lone_defender"))
        assert (row["outcome"], row["points_a"], row["points_b"]) == ("thrown_in", 0, 0)
        return seen | {"thrown in"}
    _check_bid(row, rules, seen)
    _pick_up(row, hands, seen)
    in_play = _seats_in_play(row, rules, seen)
    assert row["trumps"] == sum(suit(card, row["trump"]) == row["trump"] for card in hands[row["maker"]])
    tricks = _play(row, rules, hands, in_play, seen)
    _check_score(row, rules, tricks, seen)
    return seen


def _dealt(row, rules, seen):
    hands = {seat: cards_in(row[f"seat{seat}"]) for seat in SEATS}
    kitty = cards_in(row["kitty"])
    assert all(len(hand) == 5 for hand in hands.values())
    everything = [card for hand in hands.values() for card in hand] + [row["upcard"], *kitty]
    assert sorted(everything) == sorted(DECK + ["BB"] * rules.benny)
    farmer, gave, took = row.get("farmer"), cards_in(row.get("farmer_gave")), cards_in(row.get("farmer_took"))
    if not farmer:
        assert not gave + took
        if any(may_give(hand, rules) for hand in hands.values()):
            seen.add("farmer keeps")
        return hands
    assert len(set(gave) & set(may_give(hands[farmer], rules))) == len(gave) == 3
    seen.add("farmer swaps" if is_farmers_hand(hands[farmer]) else "goes under")
    assert len(set(took) & set(kitty)) == len(took) == 3
    hands[farmer] = [card for card in hands[farmer] if card not in gave] + took
    return hands


def _check_bid(row, rules, seen):
    round_, maker, trump, upcard = row["round"], row["maker"], row["trump"], row["upcard"]
    if upcard == "BB":
        assert (round_, maker) == (1, DEALER)
        seen.add("Benny turned, alone" if row["alone"] else "Benny turned")
    else:
        assert trump + " alone" * row["alone"] in allowed_bids(maker, round_, upcard, rules)
    call = "order" if round_ == 1 else "next" if trump == SAME_COLOUR[upcard[1]] else "crossing"
    assert row["call"] == call
    assert row["stuck"] == (rules.stick_the_dealer and (round_, maker) == (2, DEALER))
    seen |= {call, "stuck"} if row["stuck"] else {call}
    if (round_, maker) == (1, 2):
        seen.add("seat 2 orders alone" if row["alone"] else "seat 2 orders with a partner")


def _pick_up(row, hands, seen):
    dealer_sits_out = row["alone"] and partner(row["maker"]) == DEALER
    if row["round"] == 2 or dealer_sits_out:
        assert not row["discard"]
        return
    hands[DEALER].append(row["upcard"])
    hands[DEALER].remove(row["discard"])
    if row["discard"] == row["upcard"]:
        seen.add("upcard discarded")


def _seats_in_play(row, rules, seen):
    in_play = set(SEATS) - {partner(row["maker"])} if row["alone"] else set(SEATS)
    if defender := row.get("lone_defender"):
        assert rules.defend_alone
        assert row["alone"]
        assert defender % 2 != row["maker"] % 2
        in_play.remove(partner(defender))
        seen.add("first defender alone" if defender == left(row["maker"]) else "second defender alone")
    return in_play


def _play(row, rules, hands, in_play, seen):
    """The makers' tricks."""

    def next_in_play(seat):
        return left(seat) if left(seat) in in_play else next_in_play(left(seat))

    trump, taken = row["trump"], 0
    leader = next_in_play(row["maker"] if rules.loner_lead and row["alone"] else DEALER)
    if leader != next_in_play(DEALER):
        seen.add("loner's left leads")
    tricks = [trick.split() for trick in row["plays"].split(" | ")]
    assert [len(trick) for trick in tricks] == [len(in_play)] * 5
    for trick in tricks:
        seat, played_by = leader, {}
        for card in trick:
            assert card in playable(hands[seat], trick[0] if played_by else None, trump), (seat, card)
            hands[seat].remove(card)
            played_by[card], seat = seat, next_in_play(seat)
        leader = played_by[best_card(trick, trump)]
        taken += leader % 2 == row["maker"] % 2
        seen |= {"Benny played"} if "BB" in trick else set()
        seen |= {"left bower led"} if trick[0] == "J" + SAME_COLOUR[trump] else set()
    return taken


def _check_score(row, rules, tricks, seen):
    if tricks == 5:
        outcome, makers, defenders = "march", rules.lone_march_points if row["alone"] else 2, 0
    elif tricks >= 3:
        outcome, makers, defenders = "made", 1, 0
    elif row.get("lone_defender"):
        outcome, makers, defenders = "euchred", 0, 4
        seen.add("euchred by a lone defender")
    else:
        outcome, makers, defenders = "euchred", 0, rules.loner_euchred_points if row["alone"] else 2
    other_team = {"a": "b", "b": "a"}
    maker_team = row["dealer_team"] if row["maker"] in (2, DEALER) else other_team[row["dealer_team"]]
    assert (row["maker_team"], row["maker_tricks"], row["outcome"]) == (maker_team, tricks, outcome)
    assert (row[f"points_{maker_team}"], row[f"points_{other_team[maker_team]}"]) == (makers, defenders)
    seen.add(f"lone {outcome}" if row["alone"] else outcome)
