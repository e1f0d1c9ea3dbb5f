"""What the server keeps for one viewer alone."""

from dataclasses import dataclass, field
from typing import Any

from reglab.ui.links import Query


@dataclass
class Locker:
    upload: Any = None
    choices: Query = field(default_factory=dict)  # The values of private controls.
    problem: str = ""  # Why the last file was not read.
