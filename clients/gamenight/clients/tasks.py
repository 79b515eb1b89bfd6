"""Running a client's parts side by side."""

import asyncio
from collections.abc import Coroutine


async def until_first_ends(*parts: Coroutine[object, object, object]) -> None:
    """Run them all until one returns or raises, then stop the rest and do as it did."""
    tasks = [asyncio.create_task(part) for part in parts]
    try:
        ended, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
    for task in ended:
        task.result()
