"""Where gamenight's time goes under the saturated load, by py-spy."""

import asyncio
import math
import subprocess
import sys
from collections import Counter
from pathlib import Path

from bench.harness import BenchError
from bench.harness.lab import Lab
from bench.harness.load import Schedule, prepare
from bench.harness.report import markdown
from bench.harness.subjects import WORK

PY_SPY = "py-spy==0.4.4"
STACKS = WORK / "profile.folded"
TOP = 40


async def profile(lab: Lab, schedule: Schedule) -> str:
    py_spy = _install_py_spy()
    load = await prepare(await lab.gamenight(), schedule)
    seconds = math.ceil(schedule.slots * schedule.seconds)
    options = f"--nonblocking --function --rate 250 --format raw --duration {seconds}".split()
    target = ["--pid", str(load.server.nodes[0].pid), "--output", str(STACKS)]
    sampler = await asyncio.create_subprocess_exec(
        py_spy, "record", *options, *target, stdout=subprocess.DEVNULL
    )
    slot = await load.run(seconds)
    if await sampler.wait():
        raise BenchError("py-spy failed. It needs permission to trace a process: see its message.")
    return (
        f"{summarise(STACKS.read_text())}\n\n{slot.cpu_us_per_move:.0f} µs a move while sampled. "
        f"The stacks are in {STACKS}, which speedscope opens."
    )


def summarise(folded: str) -> str:
    """The functions with the most samples of their own, from lines of `outer;inner count`."""
    own: Counter[str] = Counter()
    within: Counter[str] = Counter()
    for line in folded.splitlines():
        stack, _, count = line.rpartition(" ")
        functions = stack.split(";")
        own[functions[-1]] += int(count)
        within.update(dict.fromkeys(functions, int(count)))
    total = own.total()
    rows = (
        (f"{count / total:.1%}", f"{within[function] / total:.1%}", f"`{function}`")
        for function, count in own.most_common(TOP)
    )
    return markdown(("Own", "With callees", "Function"), rows)


def _install_py_spy() -> Path:
    folder = WORK / PY_SPY
    program = folder / "bin" / "py-spy"
    install = [sys.executable, "-m", "pip", "install", "--quiet", "--target", str(folder), PY_SPY]
    if not program.exists() and subprocess.run(install, stdout=sys.stderr).returncode:
        raise BenchError("pip could not install py-spy. Its message is above.")
    return program
