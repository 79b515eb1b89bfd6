"""An event loop whose clock jumps to the next timer, so that minutes pass in no time."""

import asyncio
import selectors

EPOCH_MS = 1_800_000_000_000


class _JumpingSelector(selectors.SelectSelector):
    time = 0.0

    def select(self, timeout=None):
        assert timeout is not None, "everything is waiting, and no timer is set"
        self.time += timeout
        return []


class VirtualLoop(asyncio.SelectorEventLoop):
    def __init__(self):
        self._jumping = _JumpingSelector()
        super().__init__(self._jumping)

    def time(self):
        return self._jumping.time


def virtual_now():
    return EPOCH_MS + round(asyncio.get_running_loop().time() * 1000)


def run_in_virtual_time(coroutine):
    with asyncio.Runner(loop_factory=VirtualLoop) as runner:
        return runner.run(coroutine)
