"""What keeping the app's library up to date costs.

    library.py HISTORY.pgn OTHERS.pgn [GAMES] [-- FLAG...]

HISTORY holds the games of one player, named "player", oldest first. GAMES of them (200) are stored and the newest 200
studied. Then the next game comes, alone, and again behind 20,000 games of OTHERS that are given to a second person. The
flags go to `blindspot serve`.
"""

import pathlib
import re
import resource
import subprocess
import sys
import tempfile
import time

from measured_run import BLINDSPOT

sys.path.append(str(pathlib.Path(__file__).parents[1] / "hosts"))
from running_app import App, wait_until  # noqa: E402

BACKLOG = 20_000


def games_of(file: str, count: int) -> list[str]:
    pgn = subprocess.check_output([BLINDSPOT, "convert", file, "--first", str(count)], text=True)
    return ["[Event " + game for game in pgn.split("[Event ")[1:]]


def own_cpu(app: App) -> float:
    """Seconds, without the engines'."""
    fields = pathlib.Path(f"/proc/{app.process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / 100


def add_and_wait(app: App, game: str) -> tuple[float, float]:
    """Seconds until the plan and the cards are new, and the CPU until then."""
    basis, start, cpu = app.player(1)["plan_basis"], time.monotonic(), own_cpu(app)
    app.ask("games?player=player", "POST", game.encode())
    while app.player(1)["plan_basis"] == basis:
        time.sleep(0.25)
    return time.monotonic() - start, own_cpu(app) - cpu


def refuse_bomb(app: App) -> None:
    bomb = subprocess.check_output("head -c 3000000000 /dev/zero | zstd -c", shell=True)
    resource.prlimit(app.process.pid, resource.RLIMIT_DATA, (2**30, 2**30))
    start = time.monotonic()
    status, _ = app.request("POST", "/api/games?encoding=windows-1251", bomb)
    print(f"3 GB in {len(bomb) // 1000} kB, with 1 GB of memory: status {status} in {time.monotonic() - start:.1f} s")


def main() -> None:
    cut = sys.argv.index("--") if "--" in sys.argv else len(sys.argv)
    (history, others, *count), flags = sys.argv[1:cut], sys.argv[cut + 1:]
    stored = int(count[0]) if count else 200
    games = games_of(history, stored + 3)
    with tempfile.TemporaryDirectory() as home:
        app = App(BLINDSPOT, pathlib.Path(home), *flags)
        try:
            app.ask("games?player=player", "POST", "".join(games[:stored]).encode())
            wait_until(lambda: app.player(1)["studied"] == stored, 36_000, 1)
            app.ask("players/1/openings")
            print("With {} games, a new one takes {:.1f} s, and {:.2f} s of CPU".format(
                stored, *add_and_wait(app, games[stored])))
            app.kill()
            app = App(BLINDSPOT, pathlib.Path(home), *flags)
            print("After a new start: {:.1f} s, and {:.2f} s of CPU".format(*add_and_wait(app, games[stored + 1])))
            backlog = "".join(re.sub(r'\[White "[^"]*"', '[White "second"', game) for game in games_of(others, BACKLOG))
            start = time.monotonic()
            added = app.ask("games?player=second", "POST", backlog.encode())["added"]
            print(f"Storing {added} games of a second person takes {time.monotonic() - start:.1f} s")
            time.sleep(5)
            print(f"Behind them, my new game has its cards in {add_and_wait(app, games[stored + 2])[0]:.1f} s")
            refuse_bomb(app)
            start = time.monotonic()
            app.ask("quit", "POST")
            app.process.wait()
            print(f"Quit takes {time.monotonic() - start:.1f} s")
        finally:
            app.kill()


if __name__ == "__main__":
    main()
