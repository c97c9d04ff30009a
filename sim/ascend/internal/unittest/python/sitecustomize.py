"""Makes a test's scripts repeatable, so that two revisions get the same inputs.

Python imports this at its start. A library is seeded once the script has imported it, and a seed
that the script then sets still wins. The clock and the system's entropy are fixed too, since
scripts take seeds from them.
"""

from __future__ import annotations

import importlib.util
import os
import random
import sys
import time
from importlib.machinery import ModuleSpec
from types import ModuleType

SEED = 0
START_NS = 1_700_000_000 * 10**9


class Clock:
    """Gains a millisecond at each reading. Its methods are bound, so a class may hold one as it holds time.time."""

    now_ns = START_NS

    def time_ns(self) -> int:
        self.now_ns += 10**6
        return self.now_ns

    def time(self) -> float:
        return self.time_ns() / 10**9


clock = Clock()
entropy = random.Random(SEED + 1)
seed_generator = random.Random.seed


def urandom(size: int) -> bytes:
    return entropy.getrandbits(8 * size).to_bytes(size, "little") if size else b""


def seed(self: random.Random, a: object = None, version: int = 2) -> None:
    seed_generator(self, entropy.getrandbits(64) if a is None else a, version)


def seed_numpy(numpy_random: ModuleType) -> None:
    numpy_random.seed(SEED)
    # Generators that are given no seed, such as default_rng(), take one from here.
    numpy_random.bit_generator.randbits = entropy.getrandbits


SEEDERS = {
    "numpy.random": seed_numpy,
    "torch": lambda torch: torch.manual_seed(SEED),
    "tensorflow": lambda tensorflow: tensorflow.random.set_seed(SEED),
}
unseeded = dict(SEEDERS)


def seed_library(name: str, module: ModuleType) -> None:
    try:
        SEEDERS[name](module)
    except AttributeError:
        pass  # A module of the same name, but not that library.


def restart() -> None:
    """Takes the clock and every generator back to their first state."""
    clock.now_ns = START_NS
    for name in SEEDERS:
        if name in sys.modules:
            seed_library(name, sys.modules[name])
    random.seed(SEED)
    entropy.seed(SEED + 1)


class SeedingFinder:
    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        spec = unseeded.pop(name, None) and importlib.util.find_spec(name)
        if not spec or not spec.loader:
            return None
        execute = spec.loader.exec_module

        def execute_and_seed(module: ModuleType) -> None:
            # Importing draws entropy, and only the first call of a script pays for that.
            before = entropy.getstate()
            execute(module)
            entropy.setstate(before)
            seed_library(name, module)

        spec.loader.exec_module = execute_and_seed
        return spec


time.time, time.time_ns = clock.time, clock.time_ns
os.urandom = random._urandom = urandom
random.Random.seed = seed
random.seed = random.seed.__self__.seed
restart()
sys.meta_path.insert(0, SeedingFinder())
