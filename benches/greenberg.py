"""Plays `rps --vs smart` and greenberg against the 43 RoShamBo bots of OpenSpiel.

Needs `pip install open-spiel` and a release build. A score is wins less losses in 1,000 throws.
"""

import argparse
import ctypes
import json
import random
import statistics
import subprocess
import tempfile
from pathlib import Path

import pyspiel

THROWS: tuple[str, ...] = ("rock", "paper", "scissors")
ROUNDS: int = 1000
RELEASE_BUILD: Path = Path(__file__).parent.parent / "target/release/arcade"


def new_match() -> pyspiel.State:
    game = f"repeated_game(stage_game=matrix_rps(),num_repetitions={ROUNDS})"
    return pyspiel.load_game(game).new_initial_state()


def score_of_greenberg(opponent: str) -> float:
    state = new_match()
    bots = [pyspiel.make_roshambo_bot(0, opponent), pyspiel.make_roshambo_bot(1, "greenberg")]
    while not state.is_terminal():
        state.apply_actions([bot.step(state) for bot in bots])
    return float(state.returns()[1])


def score_of_smart(opponent: str, command: list[str]) -> float:
    state, bot = new_match(), pyspiel.make_roshambo_bot(0, opponent)
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as arcade:
        assert arcade.stdin and arcade.stdout
        arcade.stdout.readline()
        while not state.is_terminal():
            throw = bot.step(state)
            print(THROWS[throw], file=arcade.stdin, flush=True)
            answer = json.loads(arcade.stdout.readline())["events"][0]["throws"][1]
            state.apply_actions([throw, THROWS.index(answer)])
    return float(state.returns()[1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--arcade", type=Path, default=RELEASE_BUILD, help="the binary")
    parser.add_argument("--matches", type=int, default=10, help="against each bot")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    seeds = random.Random(args.seed)
    # The bots take their chance from the C library.
    ctypes.CDLL(None).srandom(args.seed)

    rows: list[tuple[float, float]] = []
    print(f"{'opponent':18}{'smart':>8}{'greenberg':>11}")
    with tempfile.TemporaryDirectory() as folder:
        play = [str(args.arcade), "play", "rps", "--options", ",".join(THROWS), "--vs", "smart"]
        play += ["--name", "Bot", "--practice", "--json", "--data-dir", folder, "--seed"]
        for opponent in sorted(pyspiel.roshambo_bot_names()):
            commands = [[*play, str(seeds.getrandbits(32))] for _ in range(args.matches)]
            smart = statistics.mean(score_of_smart(opponent, command) for command in commands)
            greenberg = statistics.mean(score_of_greenberg(opponent) for _ in commands)
            print(f"{opponent:18}{smart:8.1f}{greenberg:11.1f}", flush=True)
            rows.append((smart, greenberg))
    smart, greenberg = map(statistics.mean, zip(*rows))
    print(f"{'mean':18}{smart:8.1f}{greenberg:11.1f}   ratio {smart / greenberg:.3f}")


if __name__ == "__main__":
    main()
