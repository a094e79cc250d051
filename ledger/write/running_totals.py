"""Running totals over amounts that keep changing."""


class RunningTotals:
    """A row of amounts that can be changed, and the lowest running total from any of them on.

    It is a segment tree: node n sums up nodes 2n and 2n + 1, so both take logarithmic time.
    """

    def __init__(self, amounts: list[int]) -> None:
        self._size = 1 << len(amounts).bit_length()
        self._totals = [0] * self._size + amounts + [0] * (self._size - len(amounts))
        self._lows = list(self._totals)
        for node in reversed(range(1, self._size)):
            self._sum_up(node)

    def _sum_up(self, node: int) -> None:
        totals, lows, left = self._totals, self._lows, 2 * node
        totals[node] = totals[left] + totals[left + 1]
        lows[node] = min(lows[left], totals[left] + lows[left + 1])

    def add(self, index: int, amount: int) -> None:
        node = self._size + index
        self._lows[node] = self._totals[node] = self._totals[node] + amount
        while node := node // 2:
            self._sum_up(node)

    def lowest_from(self, index: int) -> int:
        node = self._size + index
        lowest = self._lows[node]
        while node > 1:
            if node % 2:
                lowest += self._totals[node - 1]
            else:
                lowest = min(lowest, self._totals[node] + self._lows[node + 1])
            node //= 2
        return lowest
