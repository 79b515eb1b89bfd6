"""Every room's summary. A room is opened only if its summary is missing or behind its log."""

from typing import NamedTuple

from gamenight.schemas.codes import is_code
from gamenight.schemas.errors import Refusal
from gamenight.server.core.read_models import RoomSummary
from gamenight.server.runtime import past
from gamenight.server.runtime.derived import SUMMARY, SummaryRow
from gamenight.server.runtime.services import Services
from gamenight.server.store.inventory import inventory_of
from gamenight.server.store.progress import Progress, unseen

ROOMS_TO_A_PAGE = 500


class Listing(NamedTuple):
    rooms: list[RoomSummary]
    """The most recently active first."""
    unreadable: list[str]


async def list_rooms(services: Services, progress: Progress = unseen) -> Listing:
    codes = sorted([code async for code in services.store.rooms() if is_code(code)])
    inventory, listing = inventory_of(services.store), Listing([], [])
    for start in range(0, len(codes), ROOMS_TO_A_PAGE):
        page = codes[start : start + ROOMS_TO_A_PAGE]
        glances = zip(page, await inventory.glance(page, SUMMARY), strict=True)
        for done, (code, (head, cached)) in enumerate(glances, start + 1):
            row = services.derived.decode(code, SUMMARY, cached, SummaryRow)
            try:
                if row and row.head == head:
                    listing.rooms.append(row.summary)
                elif summary := await past.summary(code, services):
                    listing.rooms.append(summary)
            except Refusal:
                listing.unreadable.append(code)
            progress("Listing", done, len(codes))
    listing.rooms.sort(key=lambda room: -room.last_active)
    return listing
