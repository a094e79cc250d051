"""Results that are worked out once, for as long as what they rest on stays the same."""

from collections.abc import Callable, Hashable
from typing import cast


class Memo:
    def __init__(self) -> None:
        self._results: dict[Hashable, object] = {}

    def __call__[T](self, key: Hashable, make: Callable[[], T]) -> T:
        if key not in self._results:
            self._results[key] = make()
        return cast(T, self._results[key])
