"""Checks the types of arguments, and puts them in the forms that the bindings take. The library checks their ranges."""
import math
import numbers
import operator
from collections.abc import Callable, Iterable
from typing import Any, SupportsIndex, TypeVar, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._engine import Error, available_cores

RawEngine = tuple[str, str | None, int, int | None]  # The backend, the instruction set, the threads, and the MiB
RawEvaluation = tuple[str | None, Callable[..., int] | None, Callable[..., NDArray[np.int32]] | None]
RawSearch = tuple[str | None, str, RawEvaluation]  # The algorithm, the order of the moves, and the evaluation

Progress = Callable[[float], object]

Kind = TypeVar("Kind")
Function = TypeVar("Function", bound=Callable[..., object])


def wrong_type(name: str, wanted: str, value: object) -> TypeError:
    return TypeError(f"{name} must be {wanted}, not {type(value).__name__}")


def instance(name: str, value: object, kind: type[Kind]) -> Kind:
    if not isinstance(value, kind):
        raise wrong_type(name, f"a {kind.__name__}", value)
    return value


def scalar(value: Kind) -> Kind:
    """The item of a 0-d array, which NumPy often gives in place of a number. Any other value is left as it is."""
    return cast(Kind, value[()]) if isinstance(value, np.ndarray) and value.ndim == 0 else value


def whole(name: str, value: object, least: int = -2**31, most: int = 2**31 - 1) -> int:
    """Gives a Python int: arithmetic on NumPy's own would overflow. The default range is that of the library's int."""
    if type(value) is int and least <= value <= most:  # The checks below take longer than a small search.
        return value
    value = scalar(value)
    if not isinstance(value, SupportsIndex) or isinstance(value, (bool, np.bool_, np.ndarray)):
        raise wrong_type(name, "a whole number", value)
    number = operator.index(value)
    if not least <= number <= most:
        shown = f" {number}" if number.bit_length() < 100 else ""
        raise Error(f"{name}{shown} is out of range" + (f": it goes from {least} to {most}" if least > -2**31 else ""))
    return number


def wholes(name: str, value: int | Iterable[int], least: int, most: int) -> list[int]:
    """One number or several, in order, each once."""
    value = scalar(value)
    return sorted({whole(name, each, least, most) for each in (value if isinstance(value, Iterable) else [value])})


def seed_of(value: object) -> int:
    return whole("seed", value, 0, 2**64 - 1)


def seconds(name: str, value: float) -> float:
    if not isinstance(value := scalar(value), numbers.Real):
        raise wrong_type(name, "a number of seconds", value)
    if not 0 < value < math.inf:
        raise Error(f"{name} must be a number of seconds above 0")
    return float(min(value, 1e9))


def switch(name: str, value: object) -> bool:
    if type(value) is not bool and not isinstance(scalar(value), (int, np.bool_, np.integer)):
        raise wrong_type(name, "True or False", value)
    return bool(value)


def text(name: str, value: object) -> str:
    """A lone surrogate, which UTF-8 cannot hold, becomes '?'."""
    if type(value) is str and value.isascii():
        return value
    return instance(name, value, str).encode(errors="replace").decode()


def texts(name: str, value: str | Iterable[str]) -> list[str]:
    """Several, or one text with commas between them."""
    return [text(name, each) for each in (value.split(",") if isinstance(value, str) else value)]


def optional_text(name: str, value: object) -> str | None:
    return None if value is None else text(name, value)


def optional_function(name: str, value: Function | None) -> Function | None:
    if value is not None and not callable(value):
        raise wrong_type(name, "a function", value)
    return value


def part_of(progress: Progress | None, part: int, parts: int) -> Progress | None:
    """For one of several equal parts of the work, from 0."""
    tell = optional_function("progress", progress)
    return None if tell is None else lambda share: tell((part + share) / parts)


def array_of(name: str, value: ArrayLike, kinds: str, wanted: str) -> NDArray[Any]:
    """`kinds` has the letters of the dtypes that will do."""
    try:
        array = np.asarray(value)
    except ValueError as error:
        raise Error(f"{name} must be an array of {wanted}: {error}") from None
    if array.dtype.kind not in kinds:
        raise Error(f"{name} must be an array of {wanted}, not of {array.dtype}")
    return array


def engine(threads: int | None = 1, hash: int | None = None, isa: str | None = None,
           backend: str = "bitboard") -> RawEngine:
    """No number of threads means every core that this process may use."""
    return (text("backend", backend), optional_text("isa", isa),
            available_cores() if threads is None else whole("threads", threads, 1, 1024),
            None if hash is None else whole("hash", hash, 0, 2**24))
