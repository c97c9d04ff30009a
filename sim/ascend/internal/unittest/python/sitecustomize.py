"""Seeds the generators that a test's scripts draw from, so that two revisions get the same inputs.

Python imports this at its start. A library is seeded once the script has imported it, and a seed
that the script then sets still wins.
"""

import importlib.util
import sys

SEED = 0


def seed_numpy(random):
    random.seed(SEED)
    entropy = iter(range(SEED + 1, sys.maxsize))
    # Generators that are given no seed, such as default_rng(), take one from here.
    random.bit_generator.randbits = lambda bits: next(entropy)


SEEDERS = {
    "random": lambda random: random.seed(SEED),
    "numpy.random": seed_numpy,
    "torch": lambda torch: torch.manual_seed(SEED),
    "tensorflow": lambda tensorflow: tensorflow.random.set_seed(SEED),
}


class SeedingFinder:
    def find_spec(self, name, path=None, target=None):
        seed = SEEDERS.pop(name, None)
        spec = seed and importlib.util.find_spec(name)
        if not spec or not spec.loader:
            return None
        execute = spec.loader.exec_module

        def execute_and_seed(module):
            execute(module)
            try:
                seed(module)
            except AttributeError:
                pass  # A module of the same name, but not that library.

        spec.loader.exec_module = execute_and_seed
        return spec


if "random" in sys.modules:
    SEEDERS.pop("random")(sys.modules["random"])
sys.meta_path.insert(0, SeedingFinder())
