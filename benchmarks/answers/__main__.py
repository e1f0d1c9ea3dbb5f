"""Checks the guides' marked answers on 20 seeds: python -m benchmarks.answers [LESSON …] --first-seed N"""

import argparse
import sys

from benchmarks.answers import checks, holds
from benchmarks.claims import NEEDED, SEEDS
from reglab.pages.contents import PAGES

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lessons", nargs="*", default=[name for name, own in PAGES.items() if own.guide])
    parser.add_argument("--first-seed", type=int, default=0)
    asked, fewest = parser.parse_args(), SEEDS
    for name in asked.lessons:
        for title in checks(name):
            seeds = range(asked.first_seed, asked.first_seed + SEEDS)
            failed = [seed for seed in seeds if not holds(name, title, seed)]
            fewest = min(fewest, SEEDS - len(failed))
            print(f"{name}, {title}: {SEEDS - len(failed)}/{SEEDS}", failed or "", flush=True)
    sys.exit(fewest < NEEDED)
