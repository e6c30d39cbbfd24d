"""grade: what a solution can reach, how much it can use, and what is left of it afterwards."""
import contextlib
import os
import pathlib
import shutil
import signal
import socket
import sys
import textwrap
import time
import uuid

import pytest

from test_adapters import edited

TINY = ["--size", 4, "--positions", 1]
BOTH_WAYS = pytest.mark.parametrize("flags", [[], ["--unconfined"]], ids=["confined", "unconfined"])


@pytest.fixture
def last_words(othorro, tmp_path):
    """Hands in `code` as class/probe.py, and gives the last line of why it did not load."""
    (tmp_path / "class").mkdir()

    def run(code, *arguments, **options):
        (tmp_path / "class/probe.py").write_text(textwrap.dedent(code))
        results = othorro.json_lines("grade", "class/probe.py", *arguments, *TINY, cwd=tmp_path, status=1, **options)
        assert all(result["passed"] for result in results[1:])
        return results[0]["failure"].splitlines()[-1].removeprefix("Exception: ")
    return run


def processes_with(word):
    found = []
    for path in pathlib.Path("/proc").glob("[0-9]*/cmdline"):
        with contextlib.suppress(OSError):
            found += [path.parent.name] * (word.encode() in path.read_bytes())
    return found


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@BOTH_WAYS
def test_a_solution_sees_its_folder_without_the_other_solutions(last_words, tmp_path, flags):
    (tmp_path / "class/ann.py").write_text(edited("textbook.py"))
    (tmp_path / "class/data").mkdir()
    (tmp_path / "class/data/own.txt").touch()
    (tmp_path / "class/reports").mkdir()
    (tmp_path / "class/reports/old.txt").touch()
    (tmp_path / "secret.txt").touch()
    (tmp_path / "class/outside.txt").symlink_to(tmp_path / "secret.txt")
    (tmp_path / "class/alias.py").symlink_to("ann.py")
    os.link(tmp_path / "class/ann.py", tmp_path / "class/twin.py")
    others = ["class/ann.py", "--reports", "class/reports", *flags]
    listing = "import glob; raise Exception(' '.join(sorted(glob.glob('**', recursive=True))))"
    assert last_words(listing, *others) == "data data/own.txt probe.py"
    assert last_words("from ann import *", *others) == "ModuleNotFoundError: No module named 'ann'"


@BOTH_WAYS
def test_what_a_solution_writes_stays_in_its_copy(last_words, tmp_path, flags):
    (tmp_path / "class/ann.py").write_text(edited("textbook.py"))
    (tmp_path / "class/marks.csv").write_text("kept")
    code = "for name in 'ann.py', 'marks.csv', 'new.txt': open(name, 'w').close()\nraise Exception('written')"
    assert last_words(code, "class/ann.py", "--threads", 1, *flags) == "written"
    assert (tmp_path / "class/marks.csv").read_text() == "kept" and not (tmp_path / "class/new.txt").exists()


def test_nothing_outside_can_be_read_or_changed(last_words, tmp_path):
    (tmp_path / "teacher").mkdir(mode=0o777)
    (tmp_path / "teacher/secret.txt").touch(mode=0o666)
    code = f"""
        import os, sys
        paths = [{str(tmp_path)!r}, {str(pathlib.Path.home() / ".bashrc")!r}, '/etc/passwd', '/proc/1']
        places = ['/', '/usr', '/dev', '/dev/shm', '/handed-in', sys.prefix + '/lib', '.']
        raise Exception(str([*filter(os.path.exists, paths), *(p for p in places if os.access(p, os.W_OK)),
                             os.environ.get('TOKEN')]))"""
    assert last_words(code, env={**os.environ, "TOKEN": "secret"}) == "['.', None]"


def test_the_home_folder_is_not_copied(last_words, tmp_path):
    (tmp_path / "class/.netrc").touch()
    environment = {**os.environ, "HOME": str(tmp_path / "class"), "PATH": f"{os.path.dirname(sys.executable)}:/usr/bin"}
    assert last_words("import os; raise Exception(str(os.listdir()))", env=environment) == "['probe.py']"


def test_there_is_no_network(last_words):
    with socket.create_server(("127.0.0.1", 0)) as server:
        code = f"import socket; socket.create_connection({server.getsockname()}); raise Exception('reached')"
        assert last_words(code, "--unconfined") == "reached"
        assert last_words(code).startswith("ConnectionRefusedError")


@BOTH_WAYS
def test_memory_and_the_size_of_a_file_are_bounded(last_words, flags):
    assert last_words("bytes(3 << 30)", *flags) == "MemoryError"
    endless_log = "with open('log', 'wb', 0) as log:\n    for _ in range(300): log.write(bytes(1 << 20))"
    assert last_words(endless_log, *flags).startswith("OSError")


def test_the_disk_and_the_processes_are_bounded(last_words):
    many_files = "for number in range(300):\n    with open(str(number), 'wb') as file: file.write(bytes(1 << 20))"
    assert last_words(many_files).endswith("No space left on device")
    many_children = "import subprocess\nfor _ in range(20): subprocess.Popen(['sleep', '60'])"
    assert last_words(many_children).startswith("BlockingIOError")


def test_a_slow_solution_is_cut_short(othorro, tmp_path):
    slow = ("def coups(p, j):\n", "def coups(p, j):\n    import time; time.sleep(0.01)\n")
    (tmp_path / "slow.py").write_text(edited("textbook.py", slow))
    result = othorro.json("grade", tmp_path / "slow.py", "--time-limit", 1, status=1)
    assert not result["passed"] and "--time-limit" in result["remarks"][0]


@BOTH_WAYS
@pytest.mark.parametrize("stop", [None, signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_nothing_outlives_the_run(othorro, tmp_path, flags, stop):
    word = uuid.uuid4().hex
    (tmp_path / "a.py").write_text(textwrap.dedent(f"""
        import subprocess, time
        subprocess.Popen(['sh', '-c', 'sleep 100; :', {word!r}], start_new_session=True)
        time.sleep({100 if stop else 1})"""))
    (tmp_path / "tmp").mkdir()
    environment = {**os.environ, "TMPDIR": str(tmp_path / "tmp")}
    with othorro.start("grade", tmp_path / "a.py", *TINY, "--timeout", 100, *flags, env=environment) as process:
        if stop:
            wait_until(lambda: processes_with(word))
            process.send_signal(stop)
        assert process.wait() == (1 if stop is None else 130 if stop == signal.SIGINT else -stop)
    assert processes_with(word) == [] and list((tmp_path / "tmp").iterdir()) == []


def path_with(folder, *programs):
    """An environment that has only these programs, beside the shell's own tools."""
    for name in "env", "mkdir", "cp", *programs:
        (folder / name).symlink_to(sys.executable if name == "python3" else shutil.which(name))
    return {**os.environ, "PATH": str(folder)}


def test_without_a_sandbox_it_refuses(othorro, tmp_path):
    (tmp_path / "a.py").write_text(edited("textbook.py"))
    (tmp_path / "bin").mkdir()
    environment = path_with(tmp_path / "bin", "python3")
    refusal = othorro.refusal("grade", tmp_path / "a.py", *TINY, env=environment)
    assert "bubblewrap" in refusal and "--unconfined" in refusal
    assert othorro.json("grade", tmp_path / "a.py", *TINY, "--unconfined", env=environment)["passed"]


@pytest.mark.parametrize("name, interpreter", [("a.py", "python3"), ("a.ml", "ocaml")])
def test_without_an_interpreter_nobody_is_failed(othorro, tmp_path, name, interpreter):
    (tmp_path / name).touch()
    assert f"need {interpreter}" in othorro.refusal("grade", tmp_path / name, env=path_with(tmp_path, "bwrap"))
