"""The words of a game on paper, in English and Spanish: its keys, its rules and its players' names."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from euchre_sim.engine.rules import ABOUT, FIRST_DEALERS, HOUSE_RULES, LIMITS, Rules
from euchre_sim.errors import unknown
from euchre_sim.formats.card_text import without_accents
from euchre_sim.formats.recorded.players import name_key

_OTHER_WORDS_FOR_KEYS = {
    "title": "título",
    "players": "names, player names, seats, seating, jugadores",
    "teams": "partners, partnerships, equipos, parejas",
    "rules": "rule, house rules, house rule, table rules, variants, reglas, reglas de la casa",
    "score": "scores, starting score, start score, running score, score now, marcador, tanteo, puntuación",
    "final score": "final, marcador final, resultado final",
    "note": "notes, nb, ps, comment, comments, date, time, when, place, where, venue, location, nota, notas, "
    "comentario, fecha, hora, lugar",
    "dealer": "deal, deals, dealt, dealt by, dealing, dlr, reparte, repartió, repartidor, repartidora",
    "upcard": "up, turned, turned up, turn up, turned card, top card, face up, flip, flipped, carta volteada, volteada",
    "bids": "bid, bidding, calls, auction, round, cantos, canto, ronda, vuelta",
    "maker": "caller, called by, made by, cantor, cantora",
    "trump": "trumps, trump suit, triunfo",
    "discard": "discards, discarded, dealer discards, dealer's discard, buried, put down, descarte, descarta, descartó",
    "trick": "tricks, play, plays, baza, bazas",
    "swap": "swaps, swapped, went under, goes under, cambio",
    "lone defender": "defends alone, defended alone, defending alone, defiende solo, defiende sola",
}
_OTHER_WORDS_FOR_RULES = {
    "stick_the_dealer": "screw the dealer, stick it to the dealer, hang the dealer, stick dealer, dealer must call, "
    "std, repartidor obligado",
    "defend_alone": "defending alone, lone defender, lone defence, lone defense, defender solo, defensa en solitario",
    "farmers_hand": "farmer, farmers, farmer hand, mano del granjero",
    "go_under": "going under, bottoms",
    "benny": "joker, best bower, comodín",
    "canadian_loner": "canadian, canadian loners, solitario canadiense",
    "loner_lead": "left of the loner leads, salida contra el solitario",
    "lone_march_points": "lone march, points for a lone march, loner march points, capote en solitario",
    "loner_euchred_points": "points for euchring a loner",
    "game_to": "games to, game to points, first to, first to points, play to, to points, points, a puntos, partida a",
    "hands_per_game": "hands, deals, games of hands, hands a game, deals per game, manos",
}
_NO_RULES = ("", "none", "nohouserules", "standard", "usual", "normal", "ninguna")
_RULE_IS_ON = re.compile(r"^(with|con)\b|\b(yes|on|s[ií])\W*$")
_RULE_IS_OFF = re.compile(r"^(no|not|without|sin)\b|\b(no|off)\W*$")


def letters(text: str) -> str:
    """The text's letters alone, without case or accents."""
    return re.sub(r"[\W\d_]", "", without_accents(name_key(text)))


def _by_letters(other_words: Mapping[str, str]) -> dict[str, str]:
    return {letters(words): name for name, others in other_words.items() for words in (name, *others.split(","))}


KEYS = _by_letters(_OTHER_WORDS_FOR_KEYS)
_RULES = {letters(words): name for name in (*HOUSE_RULES, *LIMITS) for words in (name, ABOUT[name].words)}
_RULES |= _by_letters(_OTHER_WORDS_FOR_RULES)


def read_rules(written: str) -> dict[str, Any]:
    """The fields of `Rules` that a list of rules sets."""
    values: dict[str, Any] = {}
    for words in map(str.strip, re.split(r"[,;&+/]|\.\s|\b(?:and|y)\b", written.lower())):
        name = _RULES.get(letters(_RULE_IS_OFF.sub("", _RULE_IS_ON.sub("", words))))
        number = re.search(r"(?<!\w)-?[0-9]+(\.[0-9]+)?|[0-9]+", words)
        if ways := [way for way in FIRST_DEALERS if letters(words) in (letters(way), letters(f"first dealer {way}"))]:
            values["first_dealer"] = ways[0]
        elif name in HOUSE_RULES and not number:
            values[name] = not _RULE_IS_OFF.search(words)
        elif name in LIMITS and number:
            values[name] = int(number[0]) if number[0].isdigit() else number[0]  # for `Rules` to refuse
        elif number or letters(words) not in _NO_RULES:
            valid = [each.replace("_", " ") + (" N" if each in LIMITS else "") for each in (*HOUSE_RULES, *LIMITS)]
            raise unknown("rule", words, valid)
    Rules(**values)
    return values


def find_player(written: str, players: Sequence[str]) -> int | None:
    """The one player who has that name, or whose name starts so. A full stop or a word in brackets may follow it."""
    bare = re.sub(r"\s*\(.*\)|[.!]+$", "", written)
    for fits in (
        [name == written for name in players],
        [name_key(name) == name_key(written) for name in players],
        [name_key(name) == name_key(bare) for name in players],
        [bool(letters(bare)) and _folded(name).startswith(_folded(written)) for name in players],
        [bool(letters(bare)) and _folded(name).startswith(_folded(bare)) for name in players],
    ):
        if sum(fits) == 1:
            return fits.index(True)
    return None


def _folded(name: str) -> str:
    return without_accents(name_key(name))


def split_at_names(written: str, players: Sequence[str]) -> list[tuple[int | None, str]]:
    """Each player named in a text, with the words up to the next name. Any words before the first have None.

    A name may be cut short only if one starts every piece between commas, since a lone letter may be a card's.
    """
    pieces = [re.fullmatch(r"\s*(\w+)[\s:]+(.+)", piece) for piece in re.split("[,;]", written)]
    named = [(find_player(piece[1], players), piece[2]) for piece in pieces if piece]
    names = "|".join(re.escape(name) for name in sorted(players, key=len, reverse=True))
    first, *rest = re.split(rf"(?<!\w)({names})(?!\w)", written, flags=re.IGNORECASE)
    if len(named) == len(pieces) > max(len(rest) // 2, 1) and None not in dict(named):
        return named
    by_name = [(find_player(name, players), words) for name, words in zip(rest[::2], rest[1::2], strict=True)]
    return [(None, first), *by_name] if re.search(r"[\w?♠-♧]", first) or not by_name else by_name
