"""The command line: checks a server, or records what the original does."""
import argparse
import json
import multiprocessing
import signal
import sys
import tempfile
import textwrap
import time
import traceback
from dataclasses import dataclass
from pathlib import Path

from . import facts
from .game import Game
from .protocol import Failure
from .scenario import load
from .server import Server, free_ports
from .transport import TRANSPORTS

RECORDING_RUNS = 3
_ATTEMPTS = 3
_DIFFERENCES_PER_FACT = 6

_suite = None  # inherited by the worker processes


@dataclass
class Outcome:
    facts: dict
    error: str | None
    seconds: float
    stalled: bool
    attempt: int = 1


def _work(job):
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    index, port = job
    return index, _suite.play_until_fair(_suite.scenarios[index], port)


class Suite:
    def __init__(self, options, scenarios):
        self.options = options
        self.recording = options.mode == "record"
        self.scenarios = sorted(scenarios, key=lambda each: -self.expected(each)["seconds"])

    def expected_path(self, scenario):
        return self.options.scenarios / "expected" / f"{scenario.name}.json"

    def expected(self, scenario):
        path = self.expected_path(scenario)
        return json.loads(path.read_text()) if path.exists() else {"seconds": 0, "facts": {}}

    def play(self, scenario, port):
        started = time.monotonic()
        server = game = error = None
        with tempfile.TemporaryDirectory(prefix="bv2check-", ignore_cleanup_errors=True) as folder:
            try:
                server = Server(self.options.server, scenario, Path(folder), port)
                game = Game(server, TRANSPORTS[self.options.transport])
                scenario.play(game)
                server.check_running()
            except Failure as failure:
                error = str(failure)
            except Exception:  # noqa: BLE001 (a scenario's own fault is reported as its failure)
                error = "the scenario could not go on:\n" + traceback.format_exc(limit=-2).rstrip()
            finally:
                if game:
                    game.close()
                if server:
                    server.stop()
        observed = json.loads(json.dumps(game.facts)) if game else {}
        stalled = bool(game and game.stalled and not server.died)
        return Outcome(observed, error, time.monotonic() - started, stalled)

    def play_until_fair(self, scenario, port):
        """Play again if the suite itself was starved of CPU and that may have mattered."""
        for attempt in range(1, _ATTEMPTS + 1):
            outcome = self.play(scenario, port)
            outcome.attempt = attempt
            if not outcome.stalled or not (self.recording or self.check(scenario, [outcome])):
                break
        return outcome

    def play_all(self, runs):
        """Yield (scenario, outcomes) as they finish. The long ones start first.

        Each plays in a process of its own: threads answer pings too late on a busy machine.
        """
        global _suite
        _suite = self
        indexes = [index for index in range(len(self.scenarios)) for _ in range(runs)]
        outcomes = [[] for _ in self.scenarios]
        workers = min(self.options.jobs, len(indexes))
        with multiprocessing.get_context("fork").Pool(workers) as pool:
            for index, outcome in pool.imap_unordered(_work, list(zip(indexes, free_ports()))):
                outcomes[index].append(outcome)
                if len(outcomes[index]) == runs:
                    yield self.scenarios[index], outcomes[index]
            pool.close()
            pool.join()

    def check(self, scenario, outcomes):
        """Return what is wrong, as a list of texts."""
        [outcome] = outcomes
        expected = self.expected(scenario)["facts"]
        problems = [] if expected else ["nothing has been recorded for this scenario"]
        for name, value in expected.items():
            if name in outcome.facts:
                found = list(facts.differences(value, outcome.facts[name], name))
                problems += found[:_DIFFERENCES_PER_FACT]
                if len(found) > _DIFFERENCES_PER_FACT:
                    problems.append(f"{name}: {len(found) - _DIFFERENCES_PER_FACT} more")
            elif not outcome.error:
                problems.append(f"{name}: not observed")
        return problems + ([outcome.error] if outcome.error else [])

    def record(self, scenario, outcomes):
        """Save the facts that all the runs agree on, and return what had to be left out."""
        if errors := [outcome.error for outcome in outcomes if outcome.error]:
            return errors[:1]
        stable, problems = {}, []
        for name in outcomes[0].facts:
            try:
                stable[name] = facts.merge([outcome.facts.get(name) for outcome in outcomes])
            except ValueError as difference:
                problems.append(f"left out because it varies: {name}{difference}")
        seconds = round(min(outcome.seconds for outcome in outcomes))
        path = self.expected_path(scenario)
        path.parent.mkdir(exist_ok=True)
        path.write_text(facts.to_json({"seconds": seconds, "facts": stable}) + "\n")
        return problems


def _parser():
    parser = argparse.ArgumentParser(prog="run", description=__doc__)
    parser.add_argument("mode", nargs="?", choices=["check", "record"], default="check")
    parser.add_argument("--server", required=True, metavar="CMD",
                        help="server command; may use {dir}, {script}, {port} and {data}")
    parser.add_argument("--transport", choices=TRANSPORTS, default="tcp")
    parser.add_argument("--only", action="append", metavar="NAME|GROUP",
                        help="a group, a scenario or group.scenario; may be repeated")
    parser.add_argument("--jobs", type=int, default=16, metavar="N",
                        help="scenarios to run at once (default 16)")
    parser.add_argument("--scenarios", type=Path, default=Path(__file__).resolve().parent.parent,
                        metavar="EXTRA_DIR",
                        help="use this folder's scenarios/ and expected/ instead of the suite's")
    return parser


def _select(parser, options):
    scenarios = load(options.scenarios / "scenarios")
    if not scenarios:
        parser.error(f"no scenarios in {options.scenarios / 'scenarios'}")
    if not options.only:
        return scenarios
    labels = {scenario.name: {scenario.name, *scenario.name.split(".")} for scenario in scenarios}
    for wanted in options.only:
        if not any(wanted in names for names in labels.values()):
            parser.error(f"no scenario or group is called {wanted!r}")
    return [scenario for scenario in scenarios if labels[scenario.name] & set(options.only)]


def _report(scenario, outcome, problems):
    notes = [f"{outcome.seconds:.0f} s"]
    if outcome.attempt > 1:
        notes.append(f"attempt {outcome.attempt}")
    if problems and outcome.stalled:
        notes.append("the machine was too busy for timings to be trusted")
    print(f"{'FAIL' if problems else 'ok  '} {scenario.name} ({', '.join(notes)})")
    for problem in problems:
        print(textwrap.indent(problem, " " * 7))
    sys.stdout.flush()


def main():
    parser = _parser()
    options = parser.parse_args()
    if options.jobs < 1 or not options.server.strip():
        parser.error("--jobs must be positive and --server must not be empty")
    scenarios = _select(parser, options)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))

    suite = Suite(options, scenarios)
    judge, runs = (suite.record, RECORDING_RUNS) if suite.recording else (suite.check, 1)
    failed = 0
    results = suite.play_all(runs)
    try:
        for scenario, outcomes in results:
            problems = judge(scenario, outcomes)
            failed += bool(problems)
            _report(scenario, outcomes[0], problems)
    except KeyboardInterrupt:
        return 130
    finally:
        results.close()
    print(f"{len(scenarios) - failed} passed, {failed} failed")
    return 1 if failed else 0
