"""Warnings that any caller can bring about, and so could fill a disk with."""

import logging
import math
from time import monotonic

QUIET_SECONDS = 600

log = logging.getLogger(__name__)


class SparseLog:
    """Logs each kind of warning once, and then not again for a while."""

    def __init__(self) -> None:
        self._logged_at: dict[str, float] = {}

    def warn(self, template: str, *values: object) -> None:
        if monotonic() - self._logged_at.get(template, -math.inf) >= QUIET_SECONDS:
            self._logged_at[template] = monotonic()
            log.warning(template, *values)
