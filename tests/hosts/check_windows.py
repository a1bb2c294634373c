#!/usr/bin/env python3
"""Tries the downloads for Windows under Wine, in a fresh prefix: check_windows.py BUILD [ShortTest]"""

import json
import os
import pathlib
import re
import shutil
import signal
import socket
import struct
import subprocess
import sys
import tempfile
import threading
import time
import unittest
import urllib.parse
import urllib.request
import zipfile

from stand_in_sites import Sites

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
        self.assertIn("--player", run(WRAPPER, "train", "player", "--help")[0])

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

    def test_it_ends_with_its_input_and_passes_the_trial_of_a_download(self):
        self.assertIn("uciok", run(WRAPPER, given=b"uci\n")[0])
        run(sys.executable, "-B", TESTS / "hosts/try_download.py", WRAPPER, TESTS.parent / "docs/opera-game.pgn")

    def set_registry(self, key, *entry):
        run("wine", "reg", "add", key, *entry, "/f")

    def test_the_proxy_of_the_internet_options_is_used(self):
        proxy = Sites()
        self.addCleanup(proxy.server_close)
        self.addCleanup(proxy.shutdown)
        proxy.tunnel_port, proxy.proxy_login = proxy.server_port, "nobody has this"
        (FOLDER / "sites.toml").write_text("[sites]\nlichess = 'http://127.0.0.1:1'\nchess_com = 'https://127.0.0.1:1'")

        def use_proxy(servers, bypass):
            # As Windows stores it: a signature, a count, 3 for "direct or by a proxy", and three texts.
            texts = b"".join(struct.pack("<I", len(text)) + text.encode() for text in (servers, bypass, ""))
            self.set_registry(r"HKCU\Software\Microsoft\Windows\CurrentVersion\Internet Settings\Connections", "/v",
                              "DefaultConnectionSettings", "/t", "REG_BINARY",
                              "/d", (struct.pack("<III", 0x46, 1, 3) + texts).hex())

        self.addCleanup(use_proxy, "", "")
        server = f"127.0.0.1:{proxy.server_port}"
        use_proxy(server, "")
        text, _ = run(WRAPPER, "doctor", "--sites", "--config", "sites.toml", status=1)
        self.assertIn(f"http://127.0.0.1:1 answers, through the proxy {server} (from the system's settings)", text)
        self.assertRegex(text, "cannot reach chess.com .* asks for a login")
        use_proxy(server, "<local>;127.*")
        self.assertNotIn("the proxy", run(WRAPPER, "doctor", "--sites", "--config", "sites.toml", status=1)[0])

    def test_the_launcher_opens_a_browser_or_leaves_no_app_behind(self):
        def launch(browser):
            self.set_registry(r"HKCR\http\shell\open\command", "/ve", "/d", browser)
            return self.start("wine", PROGRAM.with_name("blindspot-app.exe"), "--port", "0", "--data", "launched")

        opened = PREFIX / "drive_c/opened"
        launcher = launch(r'C:\windows\system32\cmd.exe /c echo "%1" >C:\opened')
        address = wait_for(lambda: opened.exists() and opened.read_text().strip('" \n'))
        urllib.request.urlopen(address.replace("/?", "/api/quit?"), b"").close()
        self.assertEqual(launcher.wait(), 0)

        # Without a display the box that tells of it cannot be shown, which counts as Cancel.
        self.assertEqual(launch(r'C:\missing.exe "%1"').wait(), 0)
        port = urllib.parse.urlsplit((FOLDER / "launched/serve.lock").read_text()).port
        self.assertRaises(ConnectionError, socket.create_connection, ("127.0.0.1", port))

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
