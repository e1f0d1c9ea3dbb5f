"""The server's end of the process that trains and fits."""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import reglab
from reglab.core.limits import Refusal
from reglab.core.progress import Progress
from reglab.ui.work import process
from reglab.ui.work.process import send


class Worker:
    """Used by one viewer at a time. The process starts on first use, and again if it has died."""

    _process: subprocess.Popen[bytes] | None = None
    _in_step = True  # False while an answer is owed, and so after an interrupt, as in a notebook.

    def run(self, request: object, progress: Progress, starting: Callable[[], object] = list) -> bytes:
        if self._process is None or self._process.poll() is not None or not self._in_step:
            self._start()
            starting()
        try:
            answer = self._converse(request, progress)
        except (EOFError, OSError, pickle.UnpicklingError):
            raise Refusal("The work stopped unexpectedly. Try again, or try a smaller run.") from None
        if isinstance(answer, Exception):
            raise answer
        return answer

    def _start(self) -> None:
        if self._process:
            self._process.kill()
            self._process.wait()
        self._process = subprocess.Popen(
            [sys.executable, "-m", process.__name__],
            cwd=Path(reglab.__file__).parents[1],
            env=os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        self._in_step = True

    def _converse(self, request: object, progress: Progress) -> Any:
        assert self._process and self._process.stdin and self._process.stdout
        requests, answers = self._process.stdin, self._process.stdout
        self._in_step = False
        send(requests, request)
        while isinstance(answer := pickle.load(answers), float):
            try:
                progress(answer)
            except BaseException:  # This is how Streamlit ends a script whose viewer has moved on.
                send(requests, False)
                pickle.load(answers)
                self._in_step = True
                raise
            send(requests, True)
        self._in_step = True
        return answer
