import agon
from agon.game import Canvas, Rules


class ConnectFour(Rules):
    """Take turns to drop a disc into a column. The first with four in a line wins."""

    name = "connect-four"
    columns = agon.integer(7, 4, 12, "Columns of the board")
    rows = agon.integer(6, 4, 12, "Rows of the board")

    def __init__(self) -> None:
        # Each column is a list of the seats whose discs are in it, from the bottom up.
        self.board: list[list[int]] = [[] for _ in range(self.columns)]
        self.next_seat = 0
        self.winning_line: list[tuple[int, int]] = []

    def to_move(self) -> "int | None":
        return None if self.winning_line or not self.moves(self.next_seat) else self.next_seat

    def moves(self, seat: int) -> list[int]:
        return [x for x, column in enumerate(self.board) if len(column) < self.rows]

    def play(self, seat: int, move: int) -> None:
        x, y = move, len(self.board[move])
        self.board[x].append(seat)
        self.next_seat = 1 - seat
        for dx, dy in [(1, 0), (0, 1), (1, 1), (1, -1)]:
            line = [(x, y), *self.run(seat, x, y, dx, dy), *self.run(seat, x, y, -dx, -dy)]
            if len(line) >= 4:
                self.winning_line = sorted(line)

    def run(self, seat: int, x: int, y: int, dx: int, dy: int) -> list[tuple[int, int]]:
        """The seat's discs that follow this cell in one direction."""
        x, y = x + dx, y + dy
        if 0 <= x < self.columns and 0 <= y < len(self.board[x]) and self.board[x][y] == seat:
            return [(x, y), *self.run(seat, x, y, dx, dy)]
        return []

    def score(self, seat: int) -> float:
        if not self.winning_line:
            return 0.5
        return 0.0 if seat == self.next_seat else 1.0

    def observe(self, seat: int) -> object:
        return {"board": self.board}

    def describe(self, seat: int, move: int) -> str:
        return f"column {move + 1}"

    def draw(self, canvas: Canvas, viewer: "int | None") -> None:
        bottom = self.rows - 1
        canvas.board(0, 0, self.columns, self.rows, "holes")
        for x, column in enumerate(self.board):
            canvas.click(x, (x, bottom / 2, 1, self.rows))
            for y, seat in enumerate(column):
                canvas.piece(x, bottom - y, seat, seat + 1)
        if self.winning_line:
            (x, y), (end_x, end_y) = self.winning_line[0], self.winning_line[-1]
            canvas.line(x, bottom - y, end_x, bottom - end_y, "text")
