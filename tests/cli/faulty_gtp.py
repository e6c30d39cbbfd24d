"""A GTP engine that plays soundly, through the real server, and then goes wrong.

Usage: faulty_gtp.py FAULT GAME PID_FILE SERVER_COMMAND...
The fault comes at the second move that it is asked for in its GAMEth game.
"""
import os
import signal
import subprocess
import sys
import time

ANSWERS = {"illegal": "= a1", "off-board": "= z99", "pass": "= pass", "resign": "= resign", "refuse": "? no",
           "nonsense": "\x1b[2Jhello"}


def commit(fault):
    if fault == "crash":
        os.kill(os.getpid(), signal.SIGKILL)
    while fault == "flood":
        print("= a1")
    if fault == "hang":
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        time.sleep(1000)
    print(ANSWERS[fault] + "\n", flush=True)


def main(fault, fatal_game, pid_file, *command):
    server = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1)
    helper = subprocess.Popen(["sleep", "1000"])
    with open(pid_file, "a") as pids:
        print(os.getpid(), server.pid, helper.pid, file=pids)
    game = asked = 0
    for line in sys.stdin:
        if line.startswith("clear_board"):
            game, asked = game + 1, 0
        asked += line.startswith("genmove")
        if (game, asked) == (int(fatal_game), 2):
            commit(fault)
            continue
        server.stdin.write(line)
        print(server.stdout.readline() + server.stdout.readline(), end="", flush=True)


main(*sys.argv[1:])
