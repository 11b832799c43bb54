"""Sets `four-in-a-row --vs hard` against OpenSpiel's C++ MCTSBot.

Needs `pip install open-spiel` and a release build.
"""

import argparse
import json
import resource
import subprocess
import tempfile
import time
from pathlib import Path

import pyspiel

COLUMNS: str = "abcdefg"
SIMULATIONS: int = 10_000
ROOT: Path = Path(__file__).parent.parent
GAME: pyspiel.Game = pyspiel.load_game("connect_four")


def rival(seed: int) -> pyspiel.MCTSBot:
    evaluator = pyspiel.RandomRolloutEvaluator(1, seed)
    return pyspiel.MCTSBot(GAME, evaluator, 1.4, SIMULATIONS, 1000, True, seed, False)


def score_of_hard(command: list[str], seed: int, seat: int) -> float:
    bot, state, pipe = rival(seed), GAME.new_initial_state(), subprocess.PIPE
    flags = ["--seed", str(seed), *(["--second"] if seat == 0 else [])]
    with subprocess.Popen(command + flags, stdin=pipe, stdout=pipe, text=True) as arcade:
        assert arcade.stdin and arcade.stdout
        for line in arcade.stdout:
            for event in json.loads(line)["events"]:
                if event["kind"] == "drop":
                    state.apply_action(COLUMNS.index(event["column"]))
            if state.is_terminal():
                break
            print(COLUMNS[bot.step(state)], file=arcade.stdin, flush=True)
        arcade.communicate()
    return (1 + float(state.returns()[seat])) / 2


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    started = time.process_time()
    with tempfile.TemporaryDirectory() as folder:
        play = [str(ROOT / "target/release/arcade"), "play", "four-in-a-row", "--vs", "hard"]
        play += ["--name", "Bot", "--practice", "--json", "--data-dir", folder]
        score = sum(score_of_hard(play, args.seed + n, n % 2) for n in range(args.matches))
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    cost = (used.ru_utime + used.ru_stime) / (time.process_time() - started)
    print(f"hard takes {score / args.matches:.0%} of the points, on {cost:.2f} times the CPU")


if __name__ == "__main__":
    main()
