"""The operator's commands, run in this process."""

import asyncio
import sqlite3
from contextlib import closing

from click.testing import CliRunner

from gamenight.cli import main
from gamenight.server.store.opening import open_store
from gamenight.server.store.sqlite_folder import DATABASE
from tests.support.logs import contents, write


def run(*words, **options):
    return CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False, **options)


def refusal(*words, **options):
    result = run(*words, **options)
    assert result.exit_code == 1
    (sentence,) = result.stderr.splitlines()
    return sentence


class Place:
    """A store as the command line names it."""

    def __init__(self, data_dir=None, redis_url=None):
        self.data_dir, self.redis_url = data_dir, redis_url
        self.flags = ["--redis-url", redis_url] if redis_url else ["--data-dir", data_dir]

    def do(self, work):
        async def opened():
            store = await open_store(data_dir=self.data_dir, redis_url=self.redis_url)
            try:
                return await work(store)
            finally:
                await store.close()

        return asyncio.run(opened())

    def fill(self, rooms):
        for room, entries in rooms.items():
            self.do(lambda store, room=room, entries=entries: write(store, room, *entries))
        return self

    def rooms(self):
        return self.do(contents)

    def tamper(self, statement):
        """Change a SQLite store behind gamenight's back."""
        with closing(sqlite3.connect(self.data_dir / DATABASE)) as database, database:
            database.execute(statement)
