"""The seal of /compare: a test set opens only for the first commitment that the viewer makes on it.

The viewer's locker remembers what they have opened, which survives Back. So does their address, which
survives a reload.
"""

import re
import zlib
from dataclasses import dataclass, replace
from html import escape
from itertools import chain

from reglab.core.images.digits import Digits
from reglab.core.shapes import Task
from reglab.pages.compare.contest import Contest
from reglab.ui.controls.kinds import SEED, Choice
from reglab.ui.controls.panel import Field, Panel
from reglab.ui.links import Query, change_anchor, only

COMMIT, SEAL = "commit", "seal"
OPENED = Choice("opened", "Opened test sets", default="", options=[], help="")
MOST_IN_A_LINK = 12
_OPENING = re.compile(r"([A-Za-z]{1,12}\d{0,6})-([0-9a-f]{1,8})")


def _checksum(*parts: object) -> str:
    return f"{zlib.crc32(repr(parts).encode()):x}"


def _test_set(source: Task | Digits) -> str:
    """Its name. Another amount of noise only moves the same points, and all seeds share the test digits."""
    return "Digits" if isinstance(source, Digits) else f"{source.name}{source.seed}"


def _spell(opened: dict[str, str]) -> str:
    return "~".join(f"{name}-{own}" for name, own in list(opened.items())[-MOST_IN_A_LINK:])


@dataclass(frozen=True)
class Seal:
    panel: Panel
    contest: Contest

    @property
    def _opened(self) -> dict[str, str]:
        return self.panel.locker.opened_tests

    @property
    def _experiment(self) -> str:
        """Stored links hold this checksum, so what it is made of cannot change."""
        own = self.contest
        return _checksum(own.source, own.entries, own.training, own.runs)

    def _commitment(self, entry: str) -> str:
        """The measure is part of it, because another one tunes the entry anew."""
        return _checksum(self._experiment, self.contest.measure, entry)

    def _linked(self, key: str) -> str:
        return "".join(self.panel.query.get(key, [])[-1:])

    def applied(self) -> Contest:
        """The contest with the link's commitment, if that holds. Notes what has been opened."""
        for name, own in _OPENING.findall(self._linked(OPENED.key))[-MOST_IN_A_LINK:]:
            self._opened.setdefault(name, own)
        entry, test_set, choice = self._linked(COMMIT), _test_set(self.contest.source), None
        if entry in self.contest.entries and self._linked(SEAL) == self._experiment:
            commitment = self._commitment(entry)
            if self._opened.setdefault(test_set, commitment) == commitment:
                choice = entry
                self.panel.notes |= only(self.panel.query, COMMIT, SEAL, OPENED.key)
        if (spelled := _spell(self._opened)) != self._linked(OPENED.key):
            # The browser writes every field into the address, even one that is not shown.
            self.panel.sidebar.append(Field(control=OPENED, value=spelled, shown=False))
        return replace(self.contest, choice=choice, was_opened=test_set in self._opened)

    def notice(self, contest: Contest) -> str:
        """HTML: the state of the test set in the `applied` contest, and what the viewer can do next."""
        if not contest.was_opened:
            words = "The test set is sealed. To open it, commit to one entry:"
            links = "".join(map(self._offer, contest.entries))
        else:
            state = "is now open" if contest.choice else "has been opened before"
            words = f"This test set {state}, so it cannot judge another choice fairly."
            if isinstance(contest.source, Digits):
                words += " Every seed has the same test digits."
            links = self._fresh_data()
        return f'<p class="commit"><span>{escape(words)}</span>{links}</p>'

    def _offer(self, entry: str) -> str:
        opened = self._opened | {_test_set(self.contest.source): self._commitment(entry)}
        changes = {COMMIT: [entry], SEAL: [self._experiment], OPENED.key: [_spell(opened)]}
        return change_anchor(entry, self.panel.query, changes)

    def _fresh_data(self) -> str:
        source = self.contest.source
        task = Task() if isinstance(source, Digits) else source
        later = chain(range(source.seed + 1, SEED.high + 1), range(source.seed))
        seed = next(each for each in later if _test_set(replace(task, seed=each)) not in self._opened)
        changes: Query = {"data": [task.name], SEED.key: [str(seed)], COMMIT: [], SEAL: []}
        text = "Draw fresh data" if task is source else f"Switch to fresh data: {task.name}"
        return change_anchor(text, self.panel.query, changes)
