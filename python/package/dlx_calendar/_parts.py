"""The arguments that describe a puzzle, in the form that the native builder and loader take."""

import json
import numbers
import operator
import re
from collections.abc import Iterable, Mapping
from typing import Any

from . import _native
from ._limits import whole

Cell = tuple[int, ...]
Box = str | Iterable[int] | None
Flip = bool | str | Iterable[str] | None


def build(board: Any, pieces: Any, keys: dict[str, Any]) -> _native.Puzzle:
    cells: list[tuple[Cell, str]] = []
    if isinstance(box := keys.get("box"), str) and re.fullmatch(r"\d+(x\d+)+", box):
        keys = {**keys, "box": map(int, box.split("x"))}
    is_texts = isinstance(board, list | tuple) and all(isinstance(it, str) for it in board)
    if is_texts and str(keys.get("grid")).strip().lower() != "cube":
        board = "\n".join(board)
    if isinstance(board, str) and "##" in board and re.fullmatch(r"[#./\s]*", board):
        raise ValueError(r"a board is not drawn like a piece; write a word for each cell, as in '_ _\n_ .'")
    if isinstance(board, Mapping):
        cells = list(zip(_cells("the board", board), map(_word, board.values())))
    elif isinstance(board, str) or is_texts:
        keys = {**keys, "board": board or ""}
    elif board is not None:
        cells = [(cell, "_") for cell in _cells("the board", board)]
    if isinstance(pieces, str) or not isinstance(pieces, Iterable | None):
        raise TypeError(f"pieces must be a dict or a list of shapes, not {pieces!r}")
    named = pieces.items() if isinstance(pieces, Mapping) else enumerate(() if pieces is None else pieces)
    return _native.Puzzle.build(_lines(keys), cells, [_piece(str(name), it) for name, it in named])


def _word(word: Any) -> str:
    if isinstance(word, bool) or not isinstance(word, str | numbers.Integral):
        raise TypeError(f"a cell of the board takes a label, or '_' for none, not {word!r}")
    return str(word)


def _piece(name: str, piece: Any) -> tuple[str, list[Cell], str]:
    keys = dict(piece) if isinstance(piece, Mapping) else {"shape": piece}
    is_drawn = isinstance(keys.get("shape", ""), str)
    return name, [] if is_drawn else _cells(f"piece {name!r}", keys.pop("shape")), _lines(keys)


def _cells(what: str, cells: Any) -> list[Cell]:
    try:
        found = [tuple(map(operator.index, cell)) for cell in cells]
    except TypeError:
        raise TypeError(f"{what} must be cells such as [(0, 0), (0, 1)], or a drawing") from None
    if not found:
        raise ValueError(f"{what} has no cell")
    return [tuple(whole(f"a cell of {what}", at, -(2**31), 2**31 - 1) for at in cell) for cell in found]


def _lines(keys: Mapping[Any, Any], separator: str = "\n") -> str:
    pairs = ((_value(str(key)), _value(value)) for key, value in keys.items() if value is not None)
    return separator.join(f"{key} = {value}" for key, value in pairs)


def _value(value: Any) -> str:
    """The value as TOML, whose strings and booleans are written as in JSON."""
    if isinstance(value, str | bool):
        return json.dumps(value, ensure_ascii=False)
    if isinstance(value, numbers.Real):
        return str(value)
    if isinstance(value, Mapping):
        return f"{{ {_lines(value, ', ')} }}"
    if isinstance(value, Iterable):
        return f"[{', '.join(map(_value, value))}]"
    raise TypeError(f"a puzzle's keys take text, numbers, True, False, lists and dicts, not {value!r}")


def variant(box: Box, flip: Flip) -> tuple[str | None, list[str] | None]:
    if not isinstance(box, Iterable | None):
        raise TypeError(f"box must be like '5x12' or (2, 5, 6), not {box!r}")
    sides = box if box is None or isinstance(box, str) else "x".join(map(str, box))
    if isinstance(flip, bool):
        return sides, ["all"] * flip
    return sides, None if flip is None else texts("flip", flip)


def texts(name: str, given: str | Iterable[str]) -> list[str]:
    """One text, or several."""
    found = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    if not all(isinstance(it, str) for it in found):
        raise TypeError(f"{name} must be text or a list of texts, not {given!r}")
    return found
