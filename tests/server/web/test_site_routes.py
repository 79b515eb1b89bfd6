import json

from tests.support.paths import ROOT


async def test_the_schema_is_served(site):
    stored = json.loads((ROOT / "schemas" / "protocol.schema.json").read_bytes())
    assert await site.get("/api/protocol.schema.json") == (200, stored)
