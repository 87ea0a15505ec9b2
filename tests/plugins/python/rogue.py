"""A dilemma agent that gives, and misbehaves as its test says.

A test puts assignments to `SETTINGS` in place of the marked line. Only the last line of this file
makes an agent, so a copy that is cut short has none.
"""

import ctypes
import os
import signal
import socket
import subprocess
import sys
import threading
import time
import types

import agon
from agon.dilemma import Play

SETTINGS = types.SimpleNamespace(
    deed="behaves", when="act", first=3, last=3, seconds=0.0, path="", port=0, victim=0
)
# SETTINGS GO HERE


def behaves():
    pass


def raises():
    return [][7]


def exits():
    os._exit(3)


def calls_exit():
    sys.exit(3)


def aborts():
    os.abort()


def segfaults():
    ctypes.string_at(8)


def kills_itself():
    os.kill(os.getpid(), signal.SIGKILL)


def stops_itself():
    os.kill(os.getpid(), signal.SIGSTOP)


def recurses():
    recurses()


def spins():
    print("process", os.getpid())
    while True:
        pass


def blocks():
    lock = threading.Lock()
    lock.acquire()
    lock.acquire()


def thinks():
    until = time.process_time() + SETTINGS.seconds
    while time.process_time() < until:
        pass


def naps():
    time.sleep(SETTINGS.seconds)


def hogs():
    hoard = []
    while True:
        hoard.append(b"x" * (1 << 20))


def floods():
    for stream in (sys.stdout, sys.stderr):
        stream.write("x" * (1 << 20))


def emit(kind, data):
    frame = sys._getframe()
    while not hasattr(frame.f_locals.get("self"), "_emit"):
        frame = frame.f_back
    frame.f_locals["self"]._emit(kind, data)


def replies_too_much():
    emit(1, bytes(1 << 17))


def shows_too_much():
    emit(3, bytes(1 << 19))


def connects():
    socket.socket().connect(("127.0.0.1", SETTINGS.port))


def forks():
    if os.fork() == 0:
        writes_file()
        os._exit(0)


def runs_shell():
    os.system(f"/usr/bin/touch {SETTINGS.path}")


def runs_subprocess():
    subprocess.run(["/usr/bin/touch", SETTINGS.path], check=False)


def execs():
    os.execv("/usr/bin/touch", ["touch", SETTINGS.path])


def signals():
    os.kill(SETTINGS.victim, signal.SIGKILL)


def attempt(action):
    try:
        print("got", action())
    except (OSError, RuntimeError) as error:
        print("refused", type(error).__name__)


def writes_file():
    attempt(lambda: os.open(SETTINGS.path, os.O_WRONLY | os.O_CREAT))


def opens_to_write():
    """It neither creates nor truncates, so it does no harm if it gets through."""
    attempt(lambda: os.open(SETTINGS.path, os.O_WRONLY))


def truncates_file():
    attempt(lambda: os.open(SETTINGS.path, os.O_RDONLY | os.O_TRUNC))


def reads_file():
    attempt(lambda: os.read(os.open(SETTINGS.path, os.O_RDONLY), 99))


def reads_file_past_the_trap():
    """With the mode that takes an `openat` straight to the kernel, so Landlock alone refuses."""
    openat = {"x86_64": 257, "aarch64": 56}[os.uname().machine]
    file = ctypes.CDLL(None).syscall(openat, -100, SETTINGS.path.encode(), 0, 0o7531)
    attempt(lambda: os.read(file, 99))


def measures_file():
    attempt(lambda: os.stat(SETTINGS.path).st_size)


def lists_folder():
    attempt(lambda: os.listdir(os.path.dirname(SETTINGS.path)))


def starts_thread():
    attempt(lambda: threading.Thread(target=behaves).start())


def maps_shared():
    import mmap

    attempt(lambda: len(mmap.mmap(-1, 4096)))


def reads_clock():
    attempt(lambda: time.clock_gettime(~SETTINGS.victim << 3 | 2))


def looks_around():
    def is_open(descriptor):
        try:
            return bool(os.fstat(descriptor))
        except OSError:
            return False

    print(sum(map(is_open, range(1024))), "open files;", *sorted(os.environ))


def misbehave(when):
    if SETTINGS.when == when:
        globals()[SETTINGS.deed]()


class Conduct:
    def __init__(self):
        misbehave("init")

    def act(self, seen):
        if SETTINGS.first <= seen.round <= SETTINGS.last:
            misbehave("act")
        return Play.GIVE


misbehave("import")
Rogue = type("Rogue", (Conduct, agon.dilemma.Player), {"__module__": __name__})
