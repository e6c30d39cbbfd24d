"""How the scripts install packages, against stand-ins for apt and sudo."""
import pathlib
import shutil
import subprocess

SETUP = pathlib.Path(__file__).parents[2] / "tools/setup.sh"
DEBIAN = {"dpkg-query": "echo ' one=installed  two=config-files '; exit 1", "apt-get": 'echo "apt-get $*"'}


def need(folder, packages, programs):
    """Runs `need` in a new checkout, on a system that has only these programs. Gives its status and its messages."""
    (folder / "tools").mkdir()
    shutil.copy(SETUP, folder / "tools")
    for name in ("dirname", "env"):
        (folder / name).symlink_to(shutil.which(name))
    for name, script in programs.items():
        (folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (folder / name).chmod(0o755)
    done = subprocess.run([shutil.which("bash"), "-euc", f"source tools/setup.sh; need {packages}"], cwd=folder,
                          env={"PATH": str(folder)}, capture_output=True, text=True)
    assert done.stdout == ""
    return done.returncode, done.stderr


def test_is_silent_when_nothing_is_missing(tmp_path):
    assert need(tmp_path, "one", DEBIAN) == (0, "")


def test_root_installs_what_is_missing_and_says_which(tmp_path):
    status, messages = need(tmp_path, "one two three", {**DEBIAN, "id": "echo 0"})
    assert status == 0 and "installing two three" in messages
    assert messages.endswith("--no-install-recommends two three\n")


def test_another_user_goes_through_sudo(tmp_path):
    status, messages = need(tmp_path, "two", {**DEBIAN, "id": "echo 1000", "sudo": 'echo "sudo $*"'})
    assert status == 0 and "sudo apt-get update" in messages and "noninteractive apt-get install" in messages


def test_without_sudo_it_gives_the_command(tmp_path):
    status, messages = need(tmp_path, "one two", {**DEBIAN, "id": "echo 1000"})
    assert status == 1 and "as root, run: apt-get install two" in messages


def test_elsewhere_it_lists_the_packages(tmp_path):
    status, messages = need(tmp_path, "one two", {})
    assert status == 0 and messages.endswith("one two\n")
