import array
import sys

x, y = (array.array("f", open(name, "rb").read()) for name in ("x.bin", "y.bin"))
sys.exit(0 if list(y) == [2 * value for value in x] else "y is not twice x")
