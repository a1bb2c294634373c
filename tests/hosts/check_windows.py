#!/usr/bin/env python3
"""Tries the downloads for Windows under Wine, in a fresh prefix: check_windows.py BUILD [ShortTest]"""

import json
import os
import pathlib
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
import unittest
import urllib.request
import zipfile

BUILD = pathlib.Path(sys.argv.pop(1)).resolve()
TESTS = pathlib.Path(__file__).resolve().parents[1]
GAMES = (TESTS / "golden/games.pgn").read_bytes()
VERSION = subprocess.check_output([BUILD / "blindspot", "--version"], text=True).split()[1]

HOME = pathlib.Path(tempfile.mkdtemp())
PREFIX = HOME / "prefix"
FOLDER = PREFIX / "drive_c/Schach für Müller"
PROGRAM = FOLDER / "Blindspot/blindspot.exe"
WRAPPER = HOME / "blindspot"
# Without the last, a new prefix would ask for .NET and a browser engine.
WINE = {"WINEPREFIX": str(PREFIX), "WINEDEBUG": "-all", "LC_ALL": "C.UTF-8",
        "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe="}
ENVIRONMENT = {"HOME": str(HOME), "PATH": os.environ["PATH"], **WINE}
QUIET = {"env": ENVIRONMENT, "stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


def setUpModule():
    PREFIX.mkdir()
    subprocess.run(["wineserver", "--persistent"], check=True, **QUIET)
    subprocess.run(["wineboot", "--init"], check=True, **QUIET)
    zipfile.ZipFile(BUILD / f"blindspot-{VERSION}-windows-x64.zip").extractall(FOLDER)
    variables = " ".join(f"'{name}={value}'" for name, value in WINE.items())
    WRAPPER.write_text(f"#!/bin/sh\nexec env {variables} wine '{PROGRAM}' \"$@\"\n")
    WRAPPER.chmod(0o755)


def tearDownModule():
    subprocess.run(["wineserver", "--kill"], **QUIET)  # of this prefix alone
    subprocess.run(["wineserver", "--wait"], **QUIET)
    shutil.rmtree(HOME)


def run(*command, given=b"", status=0):
    """What it prints, on both streams."""
    ran = subprocess.run(command, input=given, env=ENVIRONMENT, cwd=FOLDER, capture_output=True, timeout=900)
    assert ran.returncode == status, (command, ran.returncode, ran.stdout[-3000:], ran.stderr)
    return ran.stdout.decode(), ran.stderr.decode()


def wait_for(look):
    deadline = time.monotonic() + 120
    while not (found := look()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.1)
    return found


def engines():
    """The ids of those that run in our prefix."""
    found = []
    for process in pathlib.Path("/proc").glob("[0-9]*"):
        try:
            is_engine = b"stockfish" in (process / "cmdline").read_bytes()
            if is_engine and bytes(PREFIX) in (process / "environ").read_bytes():
                found.append(int(process.name))
        except OSError:
            continue  # it has ended, or is another user's
    return found


def labels(jsonl):
    keys = ("san", "best", "eval", "judgement", "only_move", "missed", "why")
    return [[move[key] for key in keys] for line in jsonl.splitlines() for move in json.loads(line)["moves"]]


def drive_the_app(*flags):
    subprocess.run(["node", "--test", *flags, TESTS / "browser/app.test.mjs"], check=True,
                   env={**os.environ, "BLINDSPOT": str(WRAPPER)})


class ShortTest(unittest.TestCase):
    def start(self, *command):
        process = subprocess.Popen(command, env=ENVIRONMENT, cwd=FOLDER, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.addCleanup(process.communicate)
        self.addCleanup(process.kill)
        watchdog = threading.Timer(300, process.kill)
        watchdog.start()
        self.addCleanup(watchdog.cancel)
        return process

    def talk(self, process, lines, last):
        """As a host on Windows does, with CRLF."""
        process.stdin.write("".join(line + "\r\n" for line in lines).encode())
        process.stdin.flush()
        heard = ""
        while last not in heard:
            line = process.stdout.readline().decode()
            self.assertTrue(line, heard)
            heard += line
        return heard

    def test_doctor_finds_our_engine_and_the_folders_of_windows(self):
        text, _ = run(WRAPPER, "doctor")
        has_avx2 = " avx2 " in pathlib.Path("/proc/cpuinfo").read_text()
        self.assertIn(rf"C:\Schach für Müller\Blindspot\engine\stockfish{'-avx2' * has_avx2}.exe", text)
        self.assertRegex(text, r"(?s)Roaming.Blindspot.config.toml.*Local.Blindspot.cache.*Local.Blindspot.data")
        self.assertIn("built for SSE2", run(WRAPPER, "doctor", "--engine", r"Blindspot\engine\stockfish")[0])
        (FOLDER / "broken.exe").write_text("no program")
        self.assertIn("Fault: cannot start", run(WRAPPER, "doctor", "--engine", "broken.exe", status=1)[0])
        self.assertIn("left out of this build", run(WRAPPER, "train", "miss", status=2)[1])

    def test_labels_are_those_of_linux(self):
        packed = subprocess.check_output(["zstd"], input=GAMES)
        flags = ["annotate", "-", "--format", "jsonl", "--depth", "11"]
        on_linux = labels(run(BUILD / "blindspot", *flags, given=packed)[0])
        self.assertGreater(len(on_linux), 50)
        self.assertEqual(labels(run(WRAPPER, *flags, given=packed)[0]), on_linux)

    def test_names_are_unicode_and_a_file_is_replaced_only_when_whole(self):
        pgn = '[White "Иванов"]\r\n[Black "B"]\r\n\r\n1. e4 {a~b} e5 *\r\n'
        (FOLDER / "Партии.pgn").write_bytes(pgn.encode("cp1251").replace(b"~", b"\x98"))  # no letter has that byte
        result = FOLDER / "棋譜.pgn"
        result.write_text("old")
        convert = [WRAPPER, "convert", "Пар*.pgn", "--encoding", "windows-1251", "-o", result.name, "--player"]
        self.assertIn("Иванов", run(*convert, "Петров", status=1)[1])
        self.assertEqual(result.read_text(), "old")
        run(*convert, "иванов")
        self.assertRegex(result.read_text(), r'(?s)White "Иванов".*b ?} 1... e5')
        self.assertEqual(list(FOLDER.glob(".blindspot*")), [])
        (FOLDER / "🐴.toml").write_text("cache.path = 'Кэш/поиски.sqlite'")
        run(WRAPPER, "position", "startpos", "--depth", "3", "--config", "🐴.toml")
        self.assertTrue((FOLDER / "Кэш/поиски.sqlite").exists())

    def test_a_host_is_answered_and_a_kill_leaves_no_engine(self):
        program = self.start(WRAPPER)
        self.assertIn(f"id name Blindspot {VERSION}", self.talk(program, ["uci"], "uciok"))
        mate = ["isready", "position startpos moves f2f3 e7e5 g2g4", "go depth 8"]
        self.assertIn("bestmove d8h4", self.talk(program, mate, "bestmove"))
        for _ in range(100):  # a stop that is lost between threads is rare
            self.talk(program, ["position startpos", "go infinite"], "info depth")
            self.talk(program, ["stop"], "bestmove")
        for engine in wait_for(engines):
            os.kill(engine, signal.SIGSTOP)  # or it would end by itself, with its input
        program.kill()
        wait_for(lambda: not engines())

    def test_the_installer_and_its_removal_keep_the_users_files(self):
        run("wine", BUILD / f"blindspot-{VERSION}-windows-x64-setup.exe", "/S")
        installed, = PREFIX.glob("drive_c/users/*/AppData/Local/Programs/Blindspot")
        shortcut, = PREFIX.glob("drive_c/users/*/AppData/Roaming/**/Blindspot.lnk")
        data = installed.parents[1] / "Blindspot/data"
        launcher = self.start("wine", installed / "blindspot-app.exe", "--no-open", "--port", "0")
        address = wait_for(lambda: (data / "serve.lock").exists() and (data / "serve.lock").read_text())
        self.assertEqual(run(WRAPPER, "serve", "--no-open")[0].strip(), address)
        urllib.request.urlopen(address.replace("/?", "/api/quit?"), b"").close()
        self.assertEqual(launcher.wait(), 0)

        (installed / "docs/mine.pgn").touch()
        run("wine", installed / "uninstall.exe", "/S")
        wait_for(lambda: not shortcut.exists())
        self.assertEqual(sorted(file.name for file in installed.rglob("*")), ["docs", "mine.pgn"])
        self.assertTrue((data / "library.sqlite").exists())

    def test_chromium_fetches_and_reviews_in_the_app(self):
        drive_the_app("--test-name-pattern=a name leads|in a review")


class LongTest(unittest.TestCase):
    def test_the_unit_tests_pass(self):
        program = shutil.copy(BUILD / "windows/blindspot-portable-tests.exe", PROGRAM.parent)
        print(re.search("All tests passed.*", run("wine", program)[0])[0])

    def test_python_chess_analyses_and_plays(self):
        python = os.environ.get("BLINDSPOT_PYTHON", BUILD / "python/bin/python")
        run(python, TESTS / "hosts/check_python_chess.py", WRAPPER)

    def test_chromium_takes_every_journey(self):
        drive_the_app()


if __name__ == "__main__":
    unittest.main()
