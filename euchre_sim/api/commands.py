"""Every command: its help, and its options, which are its function's parameters. This loads without NumPy."""

from typing import NamedTuple

from euchre_sim.api.options import (
    ADVISED,
    AMOUNTS,
    HTML,
    PLAY,
    READING,
    RULES,
    SAVED_WORK,
    SCORE,
    TEAMS,
    WORK,
    Option,
    argument,
    only,
)


class Command(NamedTuple):
    """A command's help and options. Each example is what follows the command's name."""

    summary: str
    details: str
    examples: tuple[str, ...]
    options: dict[str, Option]


_TOTAL_POINTS = {"total_points": Option(None, "Rank choices by your side's own points, as progressive tournaments do.")}
_SAVED = SAVED_WORK | RULES
_DEALS = {
    "deals": Option("FILE", "Play the deals in this table: seat1 to seat4 and upcard. Cards left out fall at random.")
}

_MATCHES = {
    "run": Command(
        "Play one strategy against another.",
        "A million hands unless told otherwise, on duplicate deals when the teams differ. The same command again goes "
        "on from whatever is saved.",
        (
            "--strategy aggressive --hands 10M",
            "--strategy standard:order.seat1=22 --precision 0.001",
            "--strategy fitz --games 100k --stick-the-dealer",
        ),
        TEAMS | AMOUNTS | SCORE | _DEALS | _SAVED,
    ),
    "compare": Command(
        "Which strategy is best? A round robin.",
        "Every pair plays the same duplicate deals, and --hands or --games counts each pair's.",
        ("standard cautious aggressive fitz",),
        {"strategies": argument("STRATEGY", "Two or more strategies.", many=True)} | PLAY | AMOUNTS | _DEALS | _SAVED,
    ),
    "sweep": Command(
        "Which threshold is best? Try a setting over a range.",
        "Without a range it shifts the strategy's own values both ways. --hands or --games counts each value's.",
        ("--param order", "--param order.seat4 --by upcard_rank"),
        {
            "param": Option(
                "P", "The setting, such as order or call.seat1. Two make a grid.", required=True, many=True
            ),
            "values": Option("16:30", "Values to try: 16:30, 16:30:2 or 18,20,never.", many=True),
            "shift": Option("-4:4", "Add these to each seat's own value instead.", many=True),
            "where": Option("COND", "Apply each value only to the hands that fit this condition."),
            "by": Option("FACTS", "Also find the best value for each kind of hand, by these facts."),
            **TEAMS | AMOUNTS | SCORE | _SAVED,
        },
    ),
    "effect": Command(
        "What does a house rule, or another player, change?",
        "It plays the same deals without the change and with it. Any other rules hold on both sides.",
        ("stick-the-dealer", "stick-the-dealer --adapt both", "partner=cautious --adapt a"),
        {
            "rule": argument("CHANGE", "A house rule, such as benny or loner-euchred-points=4; partner=S; against=S."),
            "adapt": Option("a|both", "a: what should I do differently? both: let both teams refit their bids first."),
            "to": Option("FILE.toml", "With --adapt a, write the strategy with the advice added."),
            "by": Option("upcard_rank", "Also give the change for each rank of upcard."),
            **TEAMS | AMOUNTS | SCORE | _SAVED,
        },
    ),
}

_ADVICE = {
    "hand": Command(
        "What should I do with this hand?",
        "Every choice is played out on the same layouts of the cards that you cannot see.",
        (
            "JH AH 9H AS 10C --upcard KH --seat 1",
            "JD QD AS KS 9C --upcard 9H --seat 1 --round 2 --score 8-9",
            "AS KS QD 9H 10C --upcard JH --seat 1 --bids pass,pass,pass,H",
        ),
        {
            "cards": argument("CARDS", "Your five cards as dealt, such as JH JD AH 10S 9C or AK9h Qs Jd.", many=True),
            "upcard": Option("C", "The card turned up.", required=True),
            "seat": Option("N", "1 to 4, from the dealer's left. Seat 4 is also called dealer.", required=True),
            "round": Option("N", "2 for your turn in round 2, after all have passed."),
            "bids": Option("BIDS", "The bidding from seat 1, such as pass,pass,H."),
            "discard": Option("C", "What you put down as dealer."),
            "played": Option("CARDS", "The cards played so far, in order. ? is a forgotten card, and ?C some club."),
            **ADVISED | _TOTAL_POINTS,
            "hands": Option("N", "Hands for each choice. Default: enough for 0.02 points, or a few seconds."),
            **READING | WORK,
            "jobs": Option("N", "Cores to use. The answer is the same with any. Default: all."),
            "trump": Option("SUIT", "Benny turned up: the suit that you named blind."),
            "farmer": Option("N", "A swap with the kitty: another seat that made it."),
            "gave": Option("CARDS", "Your own swap with the kitty: the three that you gave."),
            "took": Option("CARDS", "Your own swap with the kitty: the three that you took."),
            "lone_defender": Option("N", "Defend alone: the seat that does, or 0 for none."),
            **RULES,
        },
    ),
    "positions": Command(
        "What should I do in each of these? Advice on a table of positions.",
        "Its columns are named as the options of hand. With a column choice, it gives that choice's cost.",
        ("quiz.csv", "quiz.csv --strategy standard --against standard --play sharp --out quiz"),
        {
            "file": argument("FILE", "A .csv or .parquet file with cards, upcard and seat, and any more."),
            **ADVISED | _TOTAL_POINTS,
            "hands": Option("N", "Hands for each choice, in place of a precision."),
            "precision": Option("X", "Value each choice to about +/-X points. Default: 0.05."),
            **READING | {name: option for name, option in _SAVED.items() if name != "plot"},
        },
    ),
    "solve": Command(
        "With all cards face up, who makes what?",
        "The makers' tricks with perfect play, in every contract or after each card from some point in the hand.",
        (
            "JHAH9HASTC JDQDKS9CQC KDADTSJSKC QHTH9SQSAC --upcard KH",
            "JHAH9HASTC JDQDKS9CQC KDADTSJSKC QHTH9SQSAC --upcard KH --bids H --played JH",
        ),
        {
            "hands": argument("HAND", "The four hands, from seat 1 to the dealer.", many=True),
            "upcard": Option("C", "The card turned up.", required=True),
            "bids": Option("BIDS", "The bidding from seat 1, such as pass,pass,H."),
            "discard": Option("C", "What the dealer put down. Default: the best card."),
            "played": Option("CARDS", "The cards played so far, in order."),
            "lone_defender": Option("N", "Defend alone: the seat that does. Default: none."),
            **dict.fromkeys(("seed", "jobs"), Option("N", "Has no effect on an exact answer for one deal.")),
            **RULES,
        },
    ),
    "chart": Command(
        "What is the least I need to bid?",
        "A table for each seat, round and kind of upcard, found by simulation. The plot prints on one page.",
        ("--plot chart.pdf", "--stick-the-dealer --score 9-6 --csv chart.csv"),
        {
            **ADVISED,
            "hands": Option("N", "The most hands to play. Default: a few minutes' worth at most."),
            "csv": Option("FILE", "Write it for a spreadsheet."),
            **_SAVED,
        },
    ),
    "odds": Command(
        "Who wins from this score?",
        "Team a's chance of winning from every score, with the deal and without.",
        ("--plot odds.png", "--score 9-6 --stick-the-dealer"),
        {
            **TEAMS,
            "score": Option("8-9", "Only this score, ours first, and those that can follow."),
            "hands": Option("N", "Hands to play at each score. Default: a few seconds' worth."),
            **_SAVED,
        },
    ),
}

_IMPROVING = {
    "leaks": Command(
        "Where does my game lose, and what should I change first?",
        "It finds short lines that gain in front of the strategy, and checks them on two further sets of deals.",
        ("--strategy fitz", "--strategy mine.py --to mended.toml", '--of play --where "alone and role = defender"'),
        {
            **TEAMS,
            "of": Option("PART", "bid (the default), discard or play."),
            "where": Option("COND", "Look only at decisions that fit this condition."),
            "to": Option("FILE.toml", "Write the mended strategy."),
            "hands": Option("N", "Hands in each of the three sets. Default: 2M, or fewer for cards and slow players."),
            **_SAVED,
        },
    ),
    "decisions": Command(
        "With this kind of hand, what is each choice worth?",
        "At team a's turns that fit the condition, every choice is played out on the same deal. "
        "`euchre-sim strategies` lists the facts.",
        (
            '--where "seat = 2 and round = 1 and right and trumps = 2"',
            '--where "seat = 1 and round = 1" --by trumps,aces --plot first-seat.png',
            '--of lead --where "role = defender and alone" --by aces',
            '--of play --where "place = 2 and can_follow and can_win"',
        ),
        {
            "where": Option("COND", "Only turns that fit this condition."),
            "by": Option("FACTS", "Split them by these facts."),
            "of": Option("KIND", "bid (the default), discard, lead for the first lead, or play for any card."),
            **ADVISED,
            "hands": Option("N", "Decisions to value. Default: enough for 0.02 points, or some seconds' worth."),
            "precision": Option("X", "Go on until net points are known to +/-X. A count is a ceiling."),
            **_SAVED,
        },
    ),
    "review": Command(
        "Where did we lose points? Review recorded games.",
        "Replays each deal under the file's own rules, reports reneges and misdeals, values every bid and card from "
        "what its player could know, and splits the result into cards, decisions and luck. On paper, a deal is lines "
        "such as 'dealer: West', 'upcard: QD', 'North: AKQs 9h Jd', 'bids: pass, order' and 'trick: AS 9S ? JS'.",
        ("friday.txt --html friday.html", "season/ --quick"),
        {
            "files": argument(
                "FILE", "Games on paper (.txt), in EGN (.egn, .egnb, .emn), or folders of them.", many=True
            ),
            "quick": Option(None, "Scores and faults alone."),
            "strategy": Option("S", "Stands in for players 0 and 2. Default: the strongest built in."),
            "against": Option("S", "Stands in for players 1 and 3. Default: the strongest built in."),
            "partner": Option("S", "Stands in for player 2, who plays unlike player 0."),
            **PLAY | READING | _TOTAL_POINTS,
            "renege_points": Option("N", "What a renege gives the other team. Default: 2."),
            "lone_renege_points": Option("N", "The same, if that team was alone. Default: 4."),
            **WORK | HTML,
        },
    ),
    "drill": Command(
        "Practise bids and cards, and see your progress.",
        "Each question has one clearly best choice. Those that you miss come back.",
        ("", '--of lead --where "role = defender"', "friday.txt --player Ann", "--html quiz.html", "--progress"),
        {
            "games": argument("GAMES", "Recorded games, whose mistakes come first.", many=True, required=False),
            "player": Option("NAME", "Whose mistakes."),
            "of": Option("KIND", "bid, discard, lead, or play for a later card. Default: a mix."),
            "where": Option("COND", "Only decisions that fit this condition."),
            "count": Option("N", "How many questions. Default: 10."),
            "progress": Option(None, "Show your record so far, by kind and by week."),
            "history": Option("FILE", "Keep the record in this file. Default: in your user data folder."),
            "lang": Option("en|es", "English or Spanish. Default: your locale's."),
            "html": Option("FILE", "Write the questions as a quiz for a phone."),
            "json": Option(None, "Print one JSON object, and ask nothing."),
            **WORK | RULES,
            "seed": Option("N", "Repeat a drill's questions. Default: a fresh one."),
            "plot": Option("FILE", "Draw your progress: .png, .svg or .pdf."),
        },
    ),
    "play": Command(
        "Play a game at the terminal, with a coach.",
        "New to Euchre? Start with the tutorial.",
        ("--tutorial", "--deal friday.txt --number 4 --player Ann"),
        {
            "tutorial": Option(None, "Learn Euchre in one guided hand."),
            "deal": Option("FILE", "Play a deal of this recorded game again."),
            "number": Option("N", "Which of its deals. Default: 1."),
            "player": Option("NAME", "Whose seat you take there. Default: the first player's."),
            "lang": Option("en|es", "English or Spanish. Default: your locale's."),
            **ADVISED | SCORE,
            "strategy": Option("S", "Your team, as the coach imagines it. Default: the strongest built in."),
            **READING,
            "hints": Option(None, "Say why a dimmed card cannot be played, unless --no-hints.", negatable=True),
            "pace": Option("PACE", "slow, normal (the default), fast or instant."),
            "seed": Option("N", "Repeat a game's deals. Default: a fresh one, shown on screen."),
            **RULES,
        },
    ),
}

_STRATEGIES = {
    "strategies": Command(
        "List the built-in strategies and facts, or one's settings.",
        "With --card it writes a strategy's rules or count as a crib sheet, and measures what following them costs. "
        "The other options are for that.",
        ("", "standard > mine.toml", "mine.txt", "easy:play=by-the-book --card sheet.pdf --lang es"),
        {
            "name": argument("NAME", "Print this one's settings and rules, as TOML.", required=False),
            "card": Option("FILE", "Write it as one page to carry: .pdf, .html or .md."),
            "lang": Option("en|es", "English or Spanish. Default: your locale's."),
            "play": Option("NAME", "Card play for both teams. Default: the strongest built in."),
            "hands": Option("N", "Hands to measure on. Default: a few seconds' worth."),
            **only(WORK, "seed", "jobs") | RULES,
        },
    ),
    "tune": Command(
        "Fit a point count, a small count, or a short list of rules in words.",
        "It fits against the opponent, and measures the gain on fresh deals.",
        (
            "--strategy fitz --against fitz --to mine.toml",
            "--lines 6 --to six.toml",
            "--count --benny",
            "--lines 8 --of play --strategy standard:play=beginner",
        ),
        {
            "to": Option("FILE.toml", "The strategy file to write. Default: in the saved folder."),
            "lines": Option("N", "Learn this many lines in words, from the strategy's own if it has any."),
            "of": Option("PART", "What the lines decide: bid (the default), discard or play."),
            "count": Option(None, "Fit a small count: whole numbers on at most five facts, and a table of thresholds."),
            **TEAMS,
            "hands": Option("N", "Hands to fit on. The gain is measured on half as many."),
            **_SAVED,
        },
    ),
    "train": Command(
        "Learn an expert for your table's rules.",
        "It learns card play and then bidding by playing itself. After an interruption, the same command goes on.",
        ("--to my-expert --benny --minutes 20",),
        {
            "to": Option("DIR", "The folder to train in. It is then a strategy.", required=True),
            "minutes": Option("N", "The time to train for, in all. Default: 10."),
            "start": Option("FROM", "Start from expert (the default), master, nothing, or a trained folder."),
            "grow": Option(None, "Take networks like master's, which see the score. Card play then starts afresh."),
            "only": Option("SKILL", "Train only cards, bids, or house (the house rules' own decisions)."),
            "against": Option("S", "Learn to outbid this strategy, instead of itself."),
            "play": Option("PLAYER", "A card player to play the practice hands, which is quicker than its own."),
            "hands": Option("N", "Fresh hands for the closing test. Default: 100k."),
            **only(SAVED_WORK, "seed", "jobs", "overwrite"),
            **RULES,
        },
    ),
}

_RESULTS = {
    "report": Command(
        "Show a saved result again, or split it up.",
        "",
        (
            "",
            "--by seat,round",
            '--where "trumps = 3 and top_trumps = 0" --by aces',
            "results/runs",
            "DIR OTHER-DIR --difference",
            "DIR OTHER-DIR --html findings.html",
        ),
        {
            "folders": argument(
                "DIR", "Saved results, or a folder of them. Default: the latest.", many=True, required=False
            ),
            "by": Option("FACTS", "Split a run's makers by team, stuck or any facts, such as seat,trumps."),
            "where": Option("COND", "Only makers that fit this condition. For the facts: euchre-sim strategies"),
            "difference": Option(None, "The first run less the second, paired deal by deal if they share their deals."),
            "pool": Option(None, "Join runs that differ only in their seed."),
            **HTML,
            **only(WORK, "plot"),
        },
    ),
    "show": Command(
        "Show one saved hand, trick by trick.",
        "",
        (),
        {
            "folder": argument("DIR", "A saved run."),
            "hand": argument("HAND", "The hand's number, from 0."),
            "game": Option("N", "In a run of games: which one. Default: 0."),
        },
    ),
    "export": Command(
        "Write saved hands or tables as CSV, Parquet, EGN or plain text.",
        "An .egn or .txt file holds one game, or up to 100 hands.",
        ("DIR hands.csv --hands 100k", "DIR game.egn --game 12"),
        {
            "folder": argument("DIR", "A saved result."),
            "file": argument("FILE", "What to write: .csv, .parquet, .egn or .txt."),
            "hands": Option("N", "Write at most this many hands."),
            "first": Option("N", "Start at this hand, counting from 0."),
            "game": Option("N", "Write only this game, counting from 0."),
            "open_hand": Option(None, "Add open_tricks: the makers' tricks with perfect play from the first lead."),
            "table": Option("NAME", "Another table, such as the cards of a run or of decisions."),
            "facts": Option(None, "Add a column for each fact about the maker's hand."),
            "where": Option("COND", 'Only hands that fit this condition, such as "bowers = 2 and outcome = euchred".'),
        },
    ),
}

GROUPS = {
    "Compare strategies and rules": _MATCHES,
    "Ask about a hand or a score": _ADVICE,
    "Improve your game": _IMPROVING,
    "Make a strategy": _STRATEGIES,
    "Use saved results": _RESULTS,
}
COMMANDS = {name: command for group in GROUPS.values() for name, command in group.items()}
