import array
import random

with open("x.bin", "wb") as file:
    array.array("f", [random.random() for _ in range(64)]).tofile(file)
