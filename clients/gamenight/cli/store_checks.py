"""What `gamenight doctor` asks of a store. Nothing here writes to a room."""

import asyncio
import os
import secrets
import shutil
import sqlite3
from collections.abc import AsyncIterator
from contextlib import suppress
from pathlib import Path

from gamenight.cli.findings import Finding, Verdict
from gamenight.cli.operating import count_rooms, opened, some_of
from gamenight.cli.progress import progress_bar
from gamenight.clients.tasks import until_first_ends
from gamenight.schemas.codes import is_code
from gamenight.server.store.log import Store, StoreUnavailable
from gamenight.server.store.opening import open_store
from gamenight.server.store.pages import is_intact
from gamenight.server.store.pubsub import Heard, Message, Subscribed, pubsub_of
from gamenight.server.store.risks import risks_of
from gamenight.server.store.sqlite_folder import DATABASE, RUN_REPAIR, is_damage, is_lack_of_space
from gamenight.server.store.sqlite_reserve import FREE_SOME_SPACE, reading
from gamenight.server.store.sqlite_wal import BROKEN, IF_A_MOVE_IS_MISSING, TORN, break_in

NEWS_SECONDS = 5
MEGABYTE = 1_000_000
LOW_MEGABYTES = 100
MOUNTS = Path("/proc/self/mounts")
RISKY_FILE_SYSTEMS = {
    **dict.fromkeys(["tmpfs", "ramfs"], "a restart of the machine loses every room"),
    **dict.fromkeys(["nfs", "nfs4", "cifs", "smb3", "fuse.sshfs"], "SQLite's locks may not hold"),
}
REPAIR = f"Stop the server and {RUN_REPAIR}."
DURABLE = Finding(Verdict.OK, "durability", "A move is on disk before it is shown.")


async def check_redis(url: str, wait_replicas: int) -> AsyncIterator[Finding]:
    try:
        async with opened(None, url) as store:
            yield Finding(Verdict.OK, "store", "Redis answers.")
            risks = await risks_of(store, wait_replicas)
            for risk in risks:
                yield Finding(Verdict.WARNING, "durability", risk)
            if not risks:
                yield DURABLE
            async for finding in _as_a_node(url, wait_replicas, store):
                yield finding
            yield await _checksums(store, "`gamenight repair --help` has the steps for Redis.")
    except StoreUnavailable as error:
        yield Finding(Verdict.FAULT, "store", str(error))


async def _as_a_node(url: str, wait_replicas: int, other_node: Store) -> AsyncIterator[Finding]:
    try:
        node = await open_store(
            data_dir=None, redis_url=url, wait_replicas=wait_replicas, serving=True
        )
    except StoreUnavailable as error:
        yield Finding(Verdict.FAULT, "permissions", str(error))
        return
    try:
        yield Finding(Verdict.OK, "permissions", "This user may do all that a node does.")
        yield await _news(other_node, node)
        await node.check()
        yield Finding(Verdict.OK, "writes", "Redis takes a write.")
    except StoreUnavailable as error:
        cure = "Look at Redis's log, its maxmemory, its disk and its replicas."
        yield Finding(Verdict.FAULT, "writes", str(error), cure)
    finally:
        await node.close()


async def _news(sender: Store, listener: Store) -> Finding:
    """Send a message as one node does to another, on a topic that is no room's."""
    message = Message(f"doctor-{secrets.token_hex(4)}", b"hello")
    heard = asyncio.Queue[Heard]()
    pubsub = pubsub_of(listener)
    pubsub.subscribe(message.topic)

    async def converse() -> None:
        while (news := await heard.get()) != message:
            if isinstance(news, Subscribed):
                await pubsub_of(sender).publish([message])

    try:
        async with asyncio.timeout(NEWS_SECONDS):
            await until_first_ends(pubsub.listen(heard.put_nowait), converse())
    except (StoreUnavailable, TimeoutError) as error:
        text = f"Nodes would not hear of each other's moves. {error}".strip()
        cure = "Use Redis 7 or later, or Valkey, with no proxy that blocks SSUBSCRIBE."
        return Finding(Verdict.FAULT, "pub/sub", text, cure)
    return Finding(Verdict.OK, "pub/sub", "A message gets from one node to another.")


async def check_sqlite(folder: Path) -> AsyncIterator[Finding]:
    file = folder / DATABASE
    try:
        findings = _look_at(file)
    except FileNotFoundError:
        cure = "Check --data-dir, or start `gamenight serve` once."
        findings = [Finding(Verdict.FAULT, "store", f"There is no {file}.", cure)]
    except OSError as error:
        cure = "Run this as the server's user, and have that user own the folder."
        cure = FREE_SOME_SPACE if is_lack_of_space(error.__cause__ or error) else cure
        findings = [Finding(Verdict.FAULT, "store", f"Cannot read {file}: {error.strerror}.", cure)]
    for finding in findings:
        yield finding
    if findings[0].verdict is Verdict.OK:
        try:
            async with opened(folder, None) as store:
                yield await _checksums(store, REPAIR)
        except StoreUnavailable as error:
            yield Finding(Verdict.FAULT, "checksums", str(error))


def _look_at(file: Path) -> list[Finding]:
    """The first finding says whether the file is fit to open."""
    return [*_soundness(file), _durability(file.parent), _permissions(file), _space(file.parent)]


def _soundness(file: Path) -> list[Finding]:
    def damaged(cause: object) -> list[Finding]:
        return [Finding(Verdict.FAULT, "store", f"{file} is damaged: {cause}.", REPAIR)]

    with file.open("rb") as contents:
        if not contents.read(1):
            return damaged("it is empty")
    try:
        if (wal_break := break_in(file.parent)) and wal_break.is_damage:
            return damaged(BROKEN)
        with reading(file.parent) as database:
            (verdict,) = database.execute("PRAGMA quick_check(1)").fetchone()
    except sqlite3.DatabaseError as error:
        if is_damage(error):
            return damaged(error)
        raise OSError(0, str(error)) from error
    except UnicodeDecodeError:  # SQLite's message quotes the damage.
        return damaged("its schema cannot be read")
    if verdict != "ok":
        return damaged(str(verdict).splitlines()[-1])
    sound = Finding(Verdict.OK, "store", f"{file} is sound.")
    torn = Finding(Verdict.WARNING, "last write", TORN, IF_A_MOVE_IS_MISSING)
    return [sound, torn] if wal_break else [sound]


def _durability(folder: Path) -> Finding:
    kind = _file_system_of(folder.resolve())
    if risk := RISKY_FILE_SYSTEMS.get(kind):
        cure = "Move the folder to a local disk, and name it with --data-dir."
        return Finding(Verdict.WARNING, "durability", f"{folder} is on {kind}, so {risk}.", cure)
    return DURABLE


def _file_system_of(folder: Path) -> str:
    """Only Linux tells. A later mount covers an earlier one."""
    kind = ""
    with suppress(OSError):
        for line in MOUNTS.read_text(errors="replace").splitlines():
            _, place, its_kind, *_ = line.split(" ")
            if folder.is_relative_to(place.replace(r"\040", " ")):
                kind = its_kind
    return kind


def _permissions(file: Path) -> Finding:
    folder = file.parent
    if not (os.access(file, os.W_OK) and os.access(folder, os.W_OK)):
        cure = f"Have the server's user own {folder} and all in it, and run this as that user."
        return Finding(Verdict.FAULT, "permissions", "This user cannot write to the store.", cure)
    if os.name == "posix" and file.stat().st_mode & 0o044 and folder.stat().st_mode & 0o011:
        text = "Other users of this machine can read the secrets of rounds in play."
        return Finding(Verdict.WARNING, "permissions", text, f"Run `chmod 700 {folder}`.")
    return Finding(Verdict.OK, "permissions", "This user can write to it, and it is private.")


def _space(folder: Path) -> Finding:
    free = shutil.disk_usage(folder).free // MEGABYTE
    text = f"{free:,} MB are free."
    if free >= LOW_MEGABYTES:
        return Finding(Verdict.OK, "disk", text)
    cure = "Free some space, or run `gamenight delete-room`. On a full disk, moves are refused."
    return Finding(Verdict.WARNING if free else Verdict.FAULT, "disk", text, cure)


async def _checksums(store: Store, cure: str) -> Finding:
    rooms = [room async for room in store.rooms() if is_code(room)]
    damaged = []
    with progress_bar() as progress:
        for done, room in enumerate(sorted(rooms), 1):
            if not await is_intact(store, room):
                damaged.append(room)
            progress("Reading every room", done, len(rooms))
    read = f"Read {count_rooms(len(rooms))}"
    if damaged:
        return Finding(Verdict.FAULT, "checksums", f"{read}. Damaged: {some_of(damaged)}.", cure)
    return Finding(Verdict.OK, "checksums", f"{read}, and found no damage.")
