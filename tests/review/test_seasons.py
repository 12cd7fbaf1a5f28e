"""Many games at once: matches, folders, and who is who."""

import json
import unicodedata
from pathlib import Path

from tests.support.recorded import NAMES, deal, game, saved


def won(title, players=NAMES, **more):
    """By players 1 and 3, 10-3."""
    return game(deal(), start=(3, 8), title=title, players=players, **more)


def standings(cli, *names):
    return {
        row["name"]: (row["games"], row["wins"]) for row in cli("review", *names, "--quick", "--json").json["players"]
    }


def match(seats_key, names=(*NAMES, "Eve")):
    roster = [{"id": f"p{number}", "name": name} for number, name in enumerate(names)]
    tables = (["p0", "p1", "p2", "p3"], ["p4", "p0", "p2", "p3"])
    return {
        "fileType": "Euchre Match Notation",
        "version": "1.2",
        "metadata": {
            "title": "Cup",
            "players": roster,
            "teams": [
                {"id": "t", "name": "Aces", "playerIds": ["p0", "p2"]},
                {"id": "u", "name": "Bowers", "playerIds": ["p3", "p1"]},
            ],
        },
        "games": [{seats_key: seats, "gameData": won("", ["stale"] * 4)} for seats in tables],
    }


def test_a_match_begins_with_its_standings_and_leaves_its_games_to_the_page(cli):
    for seats_key in ("players", "playersOverride"):
        saved(match(seats_key), Path("cup.emn"))
        assert standings(cli, "cup.emn") == {"Ann": (2, 1), "Bob": (1, 1), "Cy": (2, 0), "Dee": (2, 2), "Eve": (1, 0)}
    stand_ins = "--strategy", "fitz", "--against", "fitz", "--play", "standard"
    printed = cli("review", "cup.emn", "--quick", "--html", "cup.html", *stand_ins).out.splitlines()
    assert printed[0] == "Standings after 2 games"
    assert [line.split()[:5] for line in printed[4:6]] == [["Dee", "2", "of", "2", "20"], ["Ann", "1", "of", "2", "13"]]
    page = Path("cup.html").read_text("utf-8")
    for verdict in ("Bowers beat Aces 10-3", "Ann and Dee beat Eve and Cy"):
        assert page.index("Standings") < page.index(verdict)
        assert verdict not in "".join(printed)


def test_a_match_tells_namesakes_apart_and_counts_a_game_known_by_its_score(cli):
    data = match("playersOverride", (*NAMES, "bob"))
    data["games"][1]["gameData"] |= {"deals": [], "metadata": {"finalScore": [10, 4]}}
    saved(data, Path("cup.emn"))
    found = standings(cli, "cup.emn")
    assert (found["Bob"], found["bob (2)"]) == ((1, 1), (1, 1))
    data["games"][1]["playersOverride"][0] = "p9"
    assert "`$.games[1]` seats 'p9'" in cli("review", saved(data, Path("cup.emn"))).err


def test_a_folder_is_read_whole_and_each_game_once(cli):
    assert cli("review", ".").code == cli("review", "gone.egn").code == 2
    for folder in ("season/week 2", "season/.git"):
        Path(folder).mkdir(parents=True)
    for name, title in {"a.egn": "a", "copy.egn": "a", "week 2/b.EGN": "b", ".git/c.egn": "c", "d.json": "d"}.items():
        saved(won(title), Path("season", name))
    Path("season/._a.egn").write_bytes(b"\0\5\x16\7\0\2\0\0Mac OS X")
    Path("season/bad.egn").write_text("{")
    Path("season/week 2/e.txt").write_text("dealer: North\nupcard: 9h\nbids: pass")
    finished = cli("review", "season", "./season/../season/a.egn", "season/*.json", "--quick", "--json")
    assert [game["title"] for game in finished.json["games"]] == ["a", "b", "e", "d"]
    assert [Path(each["file"]).name for each in finished.json["skipped"]] == ["bad.egn", "copy.egn"]
    assert "bad.egn: this is not valid JSON" in finished.err
    assert len(finished.err.splitlines()) == 2
    assert cli("review", "season", "gone.egn").code == cli("review", "season/bad.egn").code == 2


def test_a_name_is_one_player_in_any_form_but_never_twice_at_a_table(cli):
    saved(won("1", ["Zoë", "Bob", "bob", "Dee"]), Path("1.egn"))
    saved(won("2", ["ＤＥＥ", unicodedata.normalize("NFD", "ZOË"), "Cy", "Bob"]), Path("2.egn"))
    assert standings(cli, ".") == {"Zoë": (2, 1), "Bob": (2, 2), "bob (2)": (1, 0), "Dee": (2, 1), "Cy": (1, 0)}


def test_ids_join_and_part_players_whatever_their_names(cli):
    def member(name, number):
        return {"name": name, "playerIds": [{"id": str(number), "source": "club"}]}

    tables = (
        [member("Ann", 1), member("Ann", 2), "Cy", "Dee"],
        [member("Annie", 2), member("Ann", 1), member("Cy", 3), "Dee"],
        ["Ann", member("Cy", 4), "Eve", "Dee"],
    )
    for number, players in enumerate(tables):
        Path(f"{number}.egn").write_text(json.dumps(won(str(number), players)))
    found = standings(cli, ".")
    assert [found[name] for name in ("Ann", "Ann (2)", "Ann (3)", "Dee")] == [(2, 1), (2, 1), (1, 0), (3, 3)]
    assert "Annie" not in found
