"""A pytest plugin that tries mutants, each in a fork of the one session.

`mutmut run` starts pytest again for every mutant, which takes far longer than most tests do.
"""

import gc
import os
import signal
import sys
import time
import traceback
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from multiprocessing.sharedctypes import RawArray
from pathlib import Path

import pytest
from coverage import Coverage

from scripts.mutate.mutants import Mutant

MISSED, CAUGHT, BROKEN = range(3)
"""A fork's exit codes."""
RECENT_CATCHERS = 3
QUICK_SECONDS = 0.2


class Trials:
    def __init__(
        self,
        files: Mapping[str, Path],
        mutants: Iterable[Mutant],
        jobs: int,
        record: Callable[[Mutant, bool], None],
    ) -> None:
        """`files` has each mutated module's file. `record` is told whether a mutant was caught."""
        self._files, self._mutants, self._jobs, self._record = files, mutants, jobs, record
        self._tests: list[pytest.Item] = []
        self._seconds: list[float] = []
        self._tests_by_line: dict[tuple[str, int], set[int]] = defaultdict(set)
        self._focus: dict[str, dict[int, float]] = defaultdict(lambda: defaultdict(float))
        """How much each test is about a module: it runs lines there that few others do."""
        self._is_fork = self._has_failed = False

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        self._tests = session.items
        self._last_catch = RawArray("d", len(self._tests))
        self._trace_tests()
        if not session.testsfailed:
            gc.freeze()  # A collection in a fork would copy all its memory.
            self._require_steady_tests()
            self._try_mutants()
        return True

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_makereport(self, call: pytest.CallInfo[None]) -> None:
        """A fork only notes a failure, since writing its report is slow."""
        if self._is_fork and call.excinfo and not call.excinfo.errisinstance(pytest.skip.Exception):
            self._has_failed, call.excinfo = True, None

    @pytest.hookimpl(tryfirst=True)
    def pytest_report_teststatus(self, report: pytest.TestReport) -> tuple[str, str, str] | None:
        """No dots: the output is the list of missed mutants."""
        return None if report.failed else ("", "", "")

    def _trace_tests(self) -> None:
        """Run each test on the real code, to learn how long it takes and which lines it runs."""
        coverage = Coverage(data_file=None, include=[str(file) for file in self._files.values()])
        coverage.set_option("run:core", "ctrace")  # The others cannot tell tests apart.
        with coverage.collect():
            for number, test in enumerate(self._tests):
                coverage.switch_context(str(number))
                began = time.process_time()
                self._run(test)
                self._seconds.append(max(time.process_time() - began, 0.001))
        for module, file in self._files.items():
            for line, numbers in coverage.get_data().contexts_by_lineno(str(file)).items():
                self._tests_by_line[module, line].update(map(int, numbers))
                for number in map(int, numbers):
                    self._focus[module][number] += 1 / len(numbers)

    def _require_steady_tests(self) -> None:
        """A test that fails in a fork, or in another order, would seem to catch every mutant."""
        backwards = reversed(range(len(self._tests)))
        if os.waitpid(self._fork(partial(self._any_fails, backwards)), 0)[1]:
            pytest.exit("With no mutant, a test fails when they all run again, backwards.")

    def _try_mutants(self) -> None:
        running: dict[int, Mutant] = {}

        def wait_for_one() -> None:
            pid, status = os.wait()
            mutant, code = running.pop(pid), os.waitstatus_to_exitcode(status)
            if code not in (MISSED, CAUGHT, -signal.SIGPROF):
                pytest.exit(f"Could not try {mutant.function}: {mutant.change}")
            self._record(mutant, code != MISSED)

        for mutant in self._mutants:
            if len(running) == self._jobs:
                wait_for_one()
            running[self._fork(partial(self._is_caught, mutant))] = mutant
        while running:
            wait_for_one()

    def _fork(self, is_caught: Callable[[], bool]) -> int:
        if pid := os.fork():
            return pid
        self._is_fork = True
        try:
            os._exit(CAUGHT if is_caught() else MISSED)
        except BaseException:
            traceback.print_exc()
            os._exit(BROKEN)

    def _is_caught(self, mutant: Mutant) -> bool:
        numbers = self._likeliest_first(mutant)
        if numbers:  # Otherwise its module may not even have been imported.
            mutant.apply()
        return self._any_fails(numbers)

    def _any_fails(self, numbers: Iterable[int]) -> bool:
        for number in numbers:
            # It ends an endless loop. It counts CPU time, so a busy machine cannot set it off.
            signal.setitimer(signal.ITIMER_PROF, 2 + 5 * self._seconds[number])
            self._run(self._tests[number])
            if self._has_failed:
                self._last_catch[number] = time.monotonic()
                return True
        return False

    def _likeliest_first(self, mutant: Mutant) -> list[int]:
        """The tests that run the changed line. Those that caught the latest mutants go first."""
        numbers = set().union(*(self._tests_by_line[mutant.module, line] for line in mutant.lines))
        focus, seconds = self._focus[mutant.module], self._seconds
        ranked = sorted(numbers, key=lambda number: -focus[number] / seconds[number])
        quick = [number for number in ranked if seconds[number] < QUICK_SECONDS]
        recent = sorted(quick, key=lambda number: -self._last_catch[number])[:RECENT_CATCHERS]
        return list(dict.fromkeys([*recent, *ranked]))

    def _run(self, test: pytest.Item) -> None:
        for module in self._files.keys() & sys.modules.keys():
            for function in vars(sys.modules[module]).values():
                if hasattr(function, "cache_clear") and function.__module__ == module:
                    function.cache_clear()  # A cached answer would hide a mutant.
        test.ihook.pytest_runtest_protocol(item=test, nextitem=None)
