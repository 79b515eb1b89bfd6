"""The verbs that look through a room's history. Each fetches only the page that it reads out."""

from dataclasses import dataclass

from gamenight.clients.evening_words import deciding_round, round_in_words
from gamenight.clients.plain import history
from gamenight.clients.plain.replay import tell
from gamenight.clients.plain.verbs import Mistyped, Verb, Verbs, split_word, whole_number
from gamenight.clients.room_history import RoomHistory
from gamenight.clients.words import Words
from gamenight.schemas.history import EveningList, Standings
from gamenight.schemas.replay import RoundList


@dataclass(frozen=True)
class HistoryVerbs:
    room: RoomHistory
    words: Words

    def verbs(self) -> Verbs:
        words = self.words
        page, number = words("plain.blank.page"), words("plain.blank.number")
        forms = {
            "history": (self._evenings, page),
            "evening": (self._evening, number),
            "standings": (self._standings, page),
            "wins": (self._wins, ""),
            "rounds": (self._rounds, page),
            "replay": (self._replay, words("plain.blank.round")),
        }
        return {
            word: Verb(
                run, f"{word}; {word} {blank}" if blank else word, words(f"plain.about.{word}")
            )
            for word, (run, blank) in forms.items()
        }

    async def overview(self) -> list[str]:
        """The first page of the standings, and of the evenings."""
        standings = await self._standings("")
        is_unplayed = standings == [self.words("replay.none")]
        return standings if is_unplayed else [*standings, *await self._evenings("")]

    async def _evenings(self, typed: str) -> list[str]:
        words = self.words
        found = await self.room.evenings(self._page(typed, "history"))
        paging = self._paging(found, "history")
        if not found.evenings:
            return [words("replay.none")]
        listed = history.indented(history.evening_in_brief(each, words) for each in found.evenings)
        how = words("plain.evening.how", number=found.evenings[0].number)
        return [f"{words('history.evenings')}:", *listed, *paging, how]

    async def _standings(self, typed: str) -> list[str]:
        found = await self.room.standings(self._page(typed, "standings"))
        paging = self._paging(found, "standings")
        if not found.rounds:
            return [self.words("replay.none")]
        return [*history.tell_standings(found, self.words), *paging]

    async def _wins(self, _: str) -> list[str]:
        plot = (await self.room.standings()).plot
        return history.tell_wins(plot, self.words) or [self.words("client.no-wins")]

    async def _evening(self, typed: str) -> list[str]:
        """The latest, unless a number is given. A second number is a page of its rounds."""
        words, (first, rest) = self.words, split_word(typed)
        number = whole_number(first) if first else (await self.room.standings()).evenings
        if number is None:
            raise Mistyped(words("plain.which-evening"))
        if not (first or number):
            return [words("replay.none")]
        command = f"evening {number}"
        page, evening = self._page(rest, command), await self.room.evening(number)
        rounds = self._listed(await self.room.rounds(page, evening), command)
        if page > 1:
            return rounds
        deciding = deciding_round(evening)
        return [
            history.evening_in_brief(evening, words),
            *history.table(evening, words),
            *history.tell_awards(evening.awards, words),
            *rounds,
            *([words("plain.deciding-round", number=deciding)] if deciding else []),
        ]

    async def _rounds(self, typed: str) -> list[str]:
        return self._listed(await self.room.rounds(self._page(typed, "rounds")), "rounds")

    async def _replay(self, typed: str) -> list[str]:
        if (number := whole_number(typed)) is None:
            if not (latest := (await self.room.rounds()).rounds):
                return [self.words("replay.none")]
            number = latest[-1].number
            if typed:
                raise Mistyped(self.words("plain.which-round", last=number))
        return list(tell(await self.room.replay(number), self.words))

    def _listed(self, found: RoundList, command: str) -> list[str]:
        words, paging = self.words, self._paging(found, command)
        if not found.rounds:
            return [words("replay.none")]
        listed = (": ".join(round_in_words(each, words)) for each in reversed(found.rounds))
        return [f"{words('evening.rounds')}:", *history.indented(listed), *paging]

    def _page(self, typed: str, command: str) -> int:
        if not (page := whole_number(typed or "1")):
            raise Mistyped(self.words("plain.which-page", command=command))
        return page

    def _paging(self, found: EveningList | RoundList | Standings, command: str) -> list[str]:
        """Where this page lies, and how to get the next. One past the end is a mistake."""
        page, pages = found.page, found.pages
        if page > pages:
            raise Mistyped(self.words("plain.no-such-page", count=pages))
        where = f"{self.words('history.page', page=page, pages=pages)}."
        if page < pages:
            return [f"{where} {self.words('plain.next-page', command=f'{command} {page + 1}')}"]
        return [where] if pages > 1 else []
