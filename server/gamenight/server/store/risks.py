"""The ways in which a store and its nodes are set up to lose moves, for `serve` and `doctor`."""

from gamenight.server.store.inventory import inventory_of
from gamenight.server.store.log import Store


async def risks_of(store: Store, wait_replicas: int) -> list[str]:
    """A sentence for each, with its cure."""
    risks = list(await store.warnings())
    replicas = await inventory_of(store).replicas()
    if replicas is None and wait_replicas:
        risks.append(
            "Redis does not show its replicas to this user (+role): make sure that no primary has"
            f" more than the {wait_replicas} that --wait-replicas asks for."
        )
    elif replicas and wait_replicas < replicas:
        risks.append(
            f"--wait-replicas is {wait_replicas}, below a Redis primary's number of replicas, so a"
            f" failover can lose acknowledged moves: set it to {replicas}. Play then waits while"
            " a primary has fewer."
        )
    return risks
