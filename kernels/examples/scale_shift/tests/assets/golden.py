import numpy as np

__golden__ = {"kernel": {"scale_shift": "scale_shift"}}


def scale_shift(x: np.ndarray, scale: float = 1.0, shift: float = 0.0, **_: object) -> np.ndarray:
    return (x.astype(np.float64) * scale + shift).astype(x.dtype)
