"""Calls an operator's golden and input script, for the Go package beside this file.

Requests arrive on descriptor 3 and responses leave on descriptor 4, one line of JSON each.
"""

from __future__ import annotations

import base64
import importlib
import importlib.util
import inspect
import json
import os
import re
import sys
import traceback
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from types import ModuleType
from typing import Any

import sitecustomize

ROOT = os.path.abspath(sys.argv[1])

# The packages that give NumPy the types that it lacks.
TYPE_PACKAGES = {
    **dict.fromkeys(["bfloat16", "float8_e4m3fn", "float8_e5m2", "int4", "int2"], "ml_dtypes"),
    **dict.fromkeys(["hifloat8", "float8_e8m0", "float4_e2m1", "float4_e1m2"], "en_dtypes"),
}

# For each kind of script: the dict that registers a function, and the member of a test class.
REGISTRATIONS = {"golden": ("__golden__", "golden"), "input": ("__input__", "customize_inputs")}
TEST_CLASS = r"^__spec__\b|^class \w+TestSpec\b"


class Unusable(Exception):
    """A script, or its result, is of a form that we cannot use."""


@dataclass
class Script:
    file: str
    function: Any
    tolerance: dict[str, Any] = field(default_factory=dict)


scripts: dict[str, Script] = {}


def squashed(name: str) -> str:
    return name.replace("_", "").lower()


def registered(module: ModuleType, entries: dict[str, Any], operator: str) -> Any:
    """Returns the operator's entry. A lone entry that is not for a public API may have another name."""
    ours = [value for name, value in entries.items() if squashed(name) == squashed(operator)]
    kernels = [value for name, value in entries.items() if not re.match(r"aclnn|\w+\.", name)]
    if not ours and len(kernels) != 1:
        return None
    entry = (ours or kernels)[0]
    if isinstance(entry, str) and not hasattr(module, entry):
        raise Unusable(f"it registers {entry}, which it does not define")
    return getattr(module, entry) if isinstance(entry, str) else entry


def find_test_class(module: ModuleType, operator: str) -> Any:
    entries = vars(module).get("__spec__")
    if isinstance(entries, dict):
        return registered(module, entries, operator)
    return next((value for name, value in vars(module).items() if squashed(name) == squashed(operator + "TestSpec")), None)


def find_script(module: ModuleType, file: str, kind: str, operator: str) -> Script | None:
    variable, member = REGISTRATIONS[kind]
    test_class = find_test_class(module, operator)
    function = getattr(test_class, member, None)
    if inspect.isfunction(function) and next(iter(inspect.signature(function).parameters), "") == "self":
        # Some operators call their first input self, so a method is told by its class's constructor.
        function = getattr(test_class(), member) if "__init__" in vars(test_class) else function
    function = function or registered(module, vars(module).get(variable, {}).get("kernel", {}), operator)
    if function is None:
        return None
    if kind == "golden" and (hasattr(test_class, "compare") or hasattr(test_class, "pre_compare")):
        raise Unusable("its test class compares outputs in its own way")
    return Script(file, function, getattr(test_class, "tolerance", None) or {})


def import_file(path: str) -> ModuleType:
    name = os.path.splitext(os.path.basename(path))[0]
    spec = importlib.util.spec_from_file_location("owners_script_" + name, path)
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    sys.path.insert(0, os.path.dirname(path))
    spec.loader.exec_module(module)
    return module


def load(file: str, operator: str) -> dict[str, Any]:
    """Imports a file only if it registers something, since tools lie in the same folder."""
    path = os.path.join(ROOT, file)
    with open(path, encoding="utf-8-sig", errors="replace") as source:
        text = source.read()
    has_class = re.search(TEST_CLASS, text, re.M)
    found: dict[str, Any] = {}
    module = None
    for kind, (variable, member) in REGISTRATIONS.items():
        if not re.search(rf"^{variable}\b", text, re.M) and not (has_class and re.search(rf"\b{member}\s*[(=]", text)):
            continue
        try:
            module = module or import_file(path)
            script = find_script(module, file, kind, operator)
        except (Exception, SystemExit) as error:
            found[kind] = {"file": file, "skip": skip(file, error)}
            continue
        if script:
            scripts.setdefault(kind, script)
            found[kind] = {"file": file}
    return {"scripts": found}


def skip(file: str, error: BaseException) -> dict[str, Any]:
    """Says what went wrong, at the last line of the script that was running."""
    path = os.path.join(ROOT, file)
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == path]
    if isinstance(error, SyntaxError) and error.filename == path:
        lines.append(error.lineno)
    place = {"file": file, "line": lines[-1] if lines else 0}
    cause: BaseException | None = error
    while cause and not isinstance(cause, ModuleNotFoundError):
        cause = cause.__cause__ or cause.__context__
    if cause and cause.name:
        package = cause.name.partition(".")[0]
        return {**place, "missing": package, "reason": f"it needs the Python package {package}, which {sys.executable} lacks"}
    reason = str(error) if isinstance(error, Unusable) else f"it raised {type(error).__name__}: {error}"
    return {**place, "reason": " ".join(reason.replace(ROOT + os.sep, "").split())[:300]}


def numpy_type(name: str) -> Any:
    import numpy

    return getattr(importlib.import_module(TYPE_PACKAGES[name]), name) if name in TYPE_PACKAGES else numpy.dtype(name)


def decode(value: Any) -> Any:
    if isinstance(value, list):
        return [decode(item) for item in value]
    if not isinstance(value, dict):
        return value
    if "float" in value:
        return float(value["float"])
    import numpy

    stored = numpy.frombuffer(base64.b64decode(value["data"]), numpy.dtype(value["stored"]).newbyteorder("<"))
    return stored.astype(numpy_type(value["dtype"])).reshape(value["shape"])


def tuples(value: Any) -> Any:
    return tuple(map(tuples, value)) if isinstance(value, list) else value


def flattened(result: Any) -> Iterator[Any]:
    """Yields the arrays of a result. A list of Python's own numbers is one array."""
    if isinstance(result, (list, tuple)) and not (result and all(type(item) in (int, float, bool) for item in result)):
        for item in result:
            yield from flattened(item)
    else:
        yield result


def encode(value: Any) -> dict[str, Any] | None:
    import numpy

    if value is None:
        return None
    if hasattr(value, "detach"):  # A PyTorch tensor, which cannot hand NumPy a bfloat16.
        value = value.detach()
        value = (value.float() if value.is_floating_point() and value.element_size() < 4 else value).numpy()
    array = numpy.asarray(value)
    if array.dtype.kind in "OSU":
        raise Unusable(f"it returned a {type(value).__name__}, which is no array of numbers")
    if array.dtype.type.__module__ != "numpy":
        array = array.astype(numpy.float32)
    data = array.astype(array.dtype.newbyteorder("<")).tobytes()
    return {"stored": array.dtype.name, "shape": array.shape, "data": base64.b64encode(data).decode()}


def invoke(function: Callable[..., Any], inputs: list[Any], keywords: dict[str, Any]) -> Any:
    """Passes only what the function has room for."""
    try:
        parameters = list(inspect.signature(function).parameters.values())
    except ValueError:  # A built-in function tells nothing of itself.
        return function(*inputs)
    kinds = {parameter.kind for parameter in parameters}
    positional = [p.name for p in parameters if p.kind in (p.POSITIONAL_ONLY, p.POSITIONAL_OR_KEYWORD)]
    inputs = list(inputs)
    while inputs and inputs[-1] is None and inspect.Parameter.VAR_POSITIONAL not in kinds:
        if len(inputs) <= len(positional) and positional[len(inputs) - 1] not in keywords:
            break
        inputs.pop()
    names = {parameter.name for parameter in parameters}
    takes_any = inspect.Parameter.VAR_KEYWORD in kinds
    filled = positional[: len(inputs)]
    return function(*inputs, **{k: v for k, v in keywords.items() if k not in filled and (takes_any or k in names)})


def standards(tolerance: dict[str, Any]) -> dict[str, Any]:
    figures = ("rtol", "atol", "ptol", "threshold")
    return {
        dtype: {"name": str(entry.get("standard", "")), **{k: float(entry[k]) for k in figures if k in entry}}
        for dtype, entry in tolerance.items()
        if isinstance(entry, dict)
    }


def run(kind: str, request: dict[str, Any]) -> dict[str, Any]:
    script = scripts[kind]
    inputs = decode(request["inputs"])
    keywords = {name: decode(value) for name, value in request["keywords"].items()}
    for name, value in keywords.items():
        if re.fullmatch(r"(in|out)put_(dtypes|formats|ori_formats|ori_shapes|ranges)", name):
            keywords[name] = tuples(value)
    # A script may ask NumPy for an output's type by name, which works once its package is imported.
    missing = None
    for name in filter(TYPE_PACKAGES.get, flattened(keywords["output_dtypes"])):
        try:
            numpy_type(name)
        except ModuleNotFoundError as error:
            missing = error
    # Each call starts from the seed, so that its data does not depend on the calls before it.
    sitecustomize.restart()

    function = script.function
    if isinstance(function, str):
        module, _, name = function.rpartition(".")
        function = getattr(importlib.import_module(module), name)
    if inspect.isclass(function):
        function = invoke(function, [], keywords)
    try:
        result = invoke(function, inputs, keywords)
    except TypeError as error:
        raise error from missing or error.__cause__
    if result is None and kind == "input":
        result = inputs  # It filled them in place.
    return {"arrays": [encode(value) for value in flattened(result)], "standards": standards(script.tolerance)}


def respond(request: dict[str, Any]) -> dict[str, Any]:
    file = request.get("load") or scripts[request["run"]].file
    try:
        return load(file, request["operator"]) if "load" in request else run(request["run"], request)
    except (Exception, SystemExit) as error:
        return {"skip": skip(file, error)}


def main() -> None:
    with open(3, encoding="utf-8") as requests, open(4, "w", encoding="utf-8") as responses:
        for line in requests:
            print(json.dumps(respond(json.loads(line))), file=responses, flush=True)


if __name__ == "__main__":
    main()
