"""Long work in a process of its own, since a thread would share the interpreter's lock.

The process does one job and ends. So an idle server pays nothing for it, and a server that is
killed leaves nothing waiting behind.
"""

import asyncio
import os
import pickle
import sys
from collections.abc import Callable

import msgspec

from gamenight.schemas.errors import Refusal


async def in_another_process(job: Callable[[], msgspec.Struct]) -> bytes:
    """The job's result as JSON. Its `Refusal` is raised here, and cancelling ends the process."""
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", __name__),
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        start_new_session=True,  # Ctrl-C is for the server, which then ends this process.
    )
    try:
        output, _ = await process.communicate(pickle.dumps(job))
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()
    if process.returncode:
        raise ChildProcessError(f"The worker ended with status {process.returncode}.")
    result: bytes | Refusal = pickle.loads(output)
    if isinstance(result, Refusal):
        raise result
    return result


def _work() -> None:
    if sys.platform != "win32":
        os.nice(10)  # Where cores are few, the tables go first.
    result: bytes | Refusal
    try:
        result = msgspec.json.encode(pickle.load(sys.stdin.buffer)())
    except Refusal as refusal:
        result = refusal
    pickle.dump(result, sys.stdout.buffer)


if __name__ == "__main__":
    _work()
