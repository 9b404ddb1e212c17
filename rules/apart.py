"""Work on a long text runs in another process. In this one it would slow every table's thread."""

import gc
import logging
import pickle
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

logger = logging.getLogger(__name__)
Result = TypeVar("Result")

# Characters. Up to here the work takes less time than starting a process.
LONG = 40_000
SECONDS = 60


def apart(
    work: Callable[..., Result], text: str, *arguments: Any, otherwise: Callable[[], Result]
) -> Result:
    """`work(text, *arguments)`, or `otherwise()` if the process fails or runs out of time.

    `work` is found again by its name, in a process where Django is not set up.
    """
    if len(text) <= LONG:
        return work(text, *arguments)
    try:
        done = subprocess.run(
            [sys.executable, "-m", __name__],
            cwd=Path(__file__).parents[1],  # `-m` imports from here first.
            input=pickle.dumps((work, text, *arguments)),
            stdout=subprocess.PIPE,
            timeout=SECONDS,
            check=True,
        )
    except (OSError, subprocess.SubprocessError) as error:
        logger.warning("A text of %s characters could not be read. %s", len(text), error)
        return otherwise()
    return cast(Result, pickle.loads(done.stdout))


if __name__ == "__main__":
    gc.disable()  # It would take a third of the time, and the process is about to end.
    asked, *given = pickle.load(sys.stdin.buffer)
    pickle.dump(asked(*given), sys.stdout.buffer)
