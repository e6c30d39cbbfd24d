"""A script that checks the bitboards for `verify`: _verifier.py FOLDER_OF_THE_BINDINGS ARGUMENTS_AS_JSON.

The check forks, and a fork runs the handlers of every library that is loaded. That of NumPy's OpenBLAS never returns if
another thread is multiplying matrices. So the check gets an interpreter of its own, which loads the bindings alone.

It writes a line of JSON for each share of the work, and then the report, or the message of an Error.
"""
import importlib
import json
import sys


def say(news: object) -> None:
    print(json.dumps(news), flush=True)


def main() -> None:
    sys.path.append(sys.argv[1])
    bindings = importlib.import_module("_engine")
    try:
        say(bindings.verify(*json.loads(sys.argv[2]), say))
    except bindings.Error as error:
        say(str(error))


if __name__ == "__main__":
    main()
