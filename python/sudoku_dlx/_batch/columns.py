"""Results as columns, which pandas, polars and Arrow all take as they are."""

from typing import Any

from sudoku_dlx._core.public import public
from sudoku_dlx._core.wording import counted

# A longer table shows this many rows from each end.
_SHOWN = 5


@public
class Columns(dict[str, list[Any]]):
    """Lists of equal length, of plain Python values, by name. A notebook shows it as a table.

    pd.DataFrame(columns), df.assign(**columns), pl.DataFrame(columns) and pa.table(columns) work.
    """

    def __repr__(self) -> str:
        from sudoku_dlx._display.text import text_table

        return f"{text_table([['', *self], *self._shown()])}\n{self._size()}"

    def _repr_pretty_(self, printer: Any, _: bool) -> None:
        # IPython would otherwise print it as the dict that it is, every row of it.
        printer.text(repr(self))

    def _repr_html_(self) -> str:
        from sudoku_dlx._display.html import table

        return f"<div>{table(['', *self], self._shown())}<p>{self._size()}</p></div>"

    def _length(self) -> int:
        return min(map(len, self.values()), default=0)

    def _size(self) -> str:
        return f"[{counted(self._length(), 'row')}]"

    def _shown(self) -> list[list[str]]:
        def cells(row: int) -> list[str]:
            values = (column[row] for column in self.values())
            return [str(row), *(f"{it:.4g}" if type(it) is float else str(it) for it in values)]

        rows = range(self._length())
        if len(rows) <= 2 * _SHOWN:
            return list(map(cells, rows))
        gap = ["..."] * (len(self) + 1)
        return [*map(cells, rows[:_SHOWN]), gap, *map(cells, rows[-_SHOWN:])]
