#!/usr/bin/python3
"""Times shell commands in turn, several times each, and compares their medians.

    bench/side_by_side.py 'build/release/bin/othorro perft 12 --threads 1 --json' './other-engine 12'

A command that prints othorro's JSON is timed by the sum of its "seconds"; so is any other whose output matches
--seconds. The rest are timed by the clock.
"""
import argparse
import re
import statistics
import subprocess
import sys
import time

JSON_SECONDS = re.compile(r'"seconds": *([0-9.eE+-]+)')


def time_once(command: str, patterns: list[re.Pattern[str]]) -> float:
    start = time.perf_counter()
    result = subprocess.run(command, shell=True, stdout=subprocess.PIPE, text=True, errors="replace")
    elapsed = time.perf_counter() - start
    if result.returncode != 0:
        sys.exit(f"side_by_side: exit status {result.returncode} from: {command}")
    for pattern in patterns:
        if reported := pattern.findall(result.stdout):
            return sum(map(float, reported))
    return elapsed


def seconds_pattern(text: str) -> re.Pattern[str]:
    try:
        pattern = re.compile(text, re.MULTILINE)
    except re.error as error:
        raise argparse.ArgumentTypeError(str(error)) from error
    if pattern.groups != 1:
        raise argparse.ArgumentTypeError("it needs exactly one group, round the number")
    return pattern


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("commands", nargs="+", metavar="COMMAND", help="the others are compared with the first")
    parser.add_argument("--runs", type=int, default=5, help="runs of each command (default 5)")
    parser.add_argument("--seconds", type=seconds_pattern, metavar="REGEX", help="finds the times that others print")
    arguments = parser.parse_args()
    if arguments.runs < 1:
        parser.error("--runs must be 1 or more")
    patterns = [JSON_SECONDS] + ([arguments.seconds] if arguments.seconds else [])

    rounds = [[time_once(command, patterns) for command in arguments.commands] for _ in range(arguments.runs)]
    first = statistics.median(times[0] for times in rounds)
    print(f"{'median':>9} {'fastest':>9} {'slowest':>9} {'ratio':>8}  command")
    for command, times in zip(arguments.commands, zip(*rounds)):
        median = statistics.median(times)
        ratio = f"{median / first:7.2f}x" if first > 0 else "-"
        print(f"{median:8.3f}s {min(times):8.3f}s {max(times):8.3f}s {ratio:>8}  {command}")


if __name__ == "__main__":
    main()
