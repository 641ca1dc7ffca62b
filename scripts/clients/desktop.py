"""A private X display on which a script uses a program as a person would.

Needs Xvfb, openbox, xdotool and ImageMagick.
"""

import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TypeVar

PATIENCE = 60
# A window manager's grab between press and release makes Quarry drop the click.
NO_MOUSE_BINDINGS = '<openbox_config xmlns="http://openbox.org/3.4/rc"><mouse/></openbox_config>'
T = TypeVar("T")


def wait_for(what: str, look: Callable[[], T | None]) -> T:
    deadline = time.monotonic() + PATIENCE
    while not (found := look()):
        if time.monotonic() > deadline:
            sys.exit(f"gave up waiting for {what}")
        time.sleep(0.05)
    return found


class Desktop:
    """Programs started here get an empty home folder, and end when the desktop does."""

    def __init__(self, stack: ExitStack) -> None:
        self.stack = stack
        self.home = Path(stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        self.environment = {"PATH": os.environ["PATH"], "HOME": str(self.home), "LANG": "C.UTF-8"}
        server = self.start("Xvfb", "-displayfd", "1", "-screen", "0", "1100x760x24", "-nolisten", "tcp")
        number = wait_for("Xvfb", lambda: re.search(r"^\d+$", server.read_text(), re.MULTILINE))
        self.environment["DISPLAY"] = f":{number[0]}"
        # Dialogs are clicked at fixed places, which another font would move.
        (self.home / ".gtkrc-2.0").write_text('gtk-font-name = "DejaVu Sans 10"')
        (self.home / "rc.xml").write_text(NO_MOUSE_BINDINGS)
        self.start("openbox", "--config-file", "rc.xml", "--startup", "touch ready")
        wait_for("openbox", (self.home / "ready").exists)

    def start(self, *command: object) -> Path:
        """Returns the file that receives the program's output."""
        log = self.home / f"{Path(str(command[0])).name}.log"
        with log.open("w") as output:
            process = subprocess.Popen(
                list(map(str, command)),
                cwd=self.home,
                env=self.environment,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )
        self.stack.callback(end, process)
        return log

    def run(self, *command: object, check: bool = True) -> str:
        words = list(map(str, command))
        return subprocess.run(words, env=self.environment, capture_output=True, text=True, check=check).stdout

    def find(self, title: str) -> str | None:
        found = self.run("xdotool", "search", "--onlyvisible", "--name", title, check=False).split()
        return found[-1] if found else None

    def focus(self, title: str) -> str:
        window = wait_for(f"the window {title!r}", lambda: self.find(title))
        self.run("xdotool", "windowactivate", "--sync", window, "sleep", 0.5)
        return window

    def press(self, *keys: str) -> None:
        self.run("xdotool", "key", "--delay", 300, *keys)

    def type(self, text: str, then: str = "Return") -> None:
        self.run("xdotool", "type", "--delay", 20, text)
        self.press(then)

    def click(self, window: str, x: float, y: float, button: int = 1, times: int = 1) -> None:
        self.run("xdotool", "mousemove", "--window", window, round(x), round(y), "sleep", 0.15)
        self.run("xdotool", "click", "--repeat", times, "--delay", 60, button)

    def longest_line(self, window: str, pixel: bytes) -> tuple[int, int, int] | None:
        """The left end, height and length of the first longest run of pixels that match an RGB pattern."""
        image = subprocess.check_output(
            ["import", "-window", window, "-depth", "8", "ppm:-"], env=self.environment
        )
        _, size, _, pixels = image.split(b"\n", 3)
        lines = re.finditer(b"(?:%b){100,}" % pixel, pixels)
        if not (line := max(lines, key=lambda line: len(line[0]), default=None)):
            return None
        y, x = divmod(line.start() // 3, int(size.split()[0]))
        return x, y, len(line[0]) // 3

    def photograph(self, path: Path, window: str = "root") -> None:
        time.sleep(0.5)
        self.run("import", "-window", window, "-dither", "None", "-colors", 128, "-strip", f"png8:{path}")


def end(process: subprocess.Popen[bytes]) -> None:
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGTERM)
    process.wait()


@contextmanager
def desktop() -> Iterator[Desktop]:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with ExitStack() as stack:
        opened = Desktop(stack)
        try:
            yield opened
        except BaseException:
            for log in opened.home.glob("*.log"):
                print(f"--- {log.name}", *log.read_text().splitlines()[-20:], sep="\n", file=sys.stderr)
            opened.photograph(picture := Path(tempfile.mkdtemp(), "screen.png"))
            print(f"--- the screen is in {picture}", file=sys.stderr)
            raise
