"""Small recorded games, written as EGN has them."""

import json
import os
from pathlib import Path

import pytest

import euchre_sim

NAMES = ["Ann", "Bob", "Cy", "Dee"]

# Dee deals, picks up the queen of hearts for five top trumps, and marches with her partner.
HANDS = "As Ks Ac 9d Td | Qs Js Kc Qd Kd | Ts 9s Qc Ad Tc | Jh Jd Ah Kh 9c"
TRICKS = "As Js 9s Qh | Jh 9d Qd Tc | Jd Td Qs Ts | Ah Ks Kc Qc | Kh Ac Kd Ad"
LONE_TRICKS = "As 9s Qh | Jh 9d Tc | Jd Td Ts | Ah Ks Qc | Kh Ac Ad"


def piles(text):
    return [pile.split() for pile in text.split("|")] if text else []


def deal(tricks=TRICKS, hands="", calls="Pass Pass Pass Order", upcard="Qh", dealer=3, **bidding):
    state = {"dealer": dealer, "upCard": upcard} | ({"playerCards": piles(hands)} if hands else {})
    phases = [
        {"phaseNumber": 0, "type": "EUCHRE_BIDDING", "calls": calls.split(), **bidding},
        {"phaseNumber": 1, "type": "TRICK_PLAY", "tricks": piles(tricks)},
    ]
    return {"dealNumber": 0, "initialState": state, "phases": phases}


def game(*deals, players=NAMES, start=(0, 0), title="Friday", **ruleset):
    metadata = {"title": title, "players": players, "initialScore": start, "ruleset": ruleset}
    return {"fileType": "Euchre Game Notation", "version": "1.4", "metadata": metadata, "deals": list(deals)}


def saved(data, path):
    path.write_text(json.dumps(data, indent=1))
    return path


def quickly(data, folder, **options):
    """The one game of a quick review, as JSON has it."""
    return euchre_sim.review(saved(data, folder / "game.egn"), quick=True, **options).to_dict()["games"][0]


def corpus():
    if "EUCHRE_EGN_CORPUS" not in os.environ:
        pytest.skip("EUCHRE_EGN_CORPUS does not name a folder of public games")
    return Path(os.environ["EUCHRE_EGN_CORPUS"])
