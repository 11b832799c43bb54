"""A bot for four in a row: `arcade arena four-in-a-row --program "python3 examples/bot.py"`."""

import json
import sys

for line in sys.stdin:
    update = json.loads(line)
    if update["your_turn"]:
        nearest_the_middle = min(update["moves"], key=lambda column: abs(ord(column) - ord("d")))
        print(nearest_the_middle, flush=True)
