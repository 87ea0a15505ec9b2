import math

import agon
from agon.game import Player, State

WIN = 1000
# For a line of four cells that holds this many of one seat's discs, and none of the other's.
WORTH = [0, 1, 6, 30, WIN]


class AlphaBeta(Player):
    """Looks ahead with minimax and alpha-beta pruning, and likes lines that it may yet complete"""

    game = "connect-four"
    depth = agon.integer(4, 1, 12, "The most moves that it looks ahead")

    def __init__(self) -> None:
        columns, rows = self.settings.columns, self.settings.rows
        self.lines = [
            [(x + step * dx, y + step * dy) for step in range(4)]
            for x in range(columns)
            for y in range(rows)
            for dx, dy in [(1, 0), (0, 1), (1, 1), (1, -1)]
            if x + 3 * dx < columns and 0 <= y + 3 * dy < rows
        ]

    def act(self, state: State) -> int:
        # Each search is deeper than the last, and the best move so far counts if time runs out.
        for depth in range(1, self.depth + 1):
            value, best = self.search(state, depth, -math.inf, math.inf)
            self.hold(best)
        self.watch("value", value)
        return best

    def search(self, state: State, depth: int, alpha: float, beta: float) -> tuple[float, int]:
        """The state's value to this agent, and the best move of the seat whose turn it is."""
        if state.is_over:
            # A win is better the sooner it comes.
            return (2 * state.scores[state.seat] - 1) * (WIN + depth), -1
        if depth == 0:
            return self.estimate(state), -1
        is_mine = state.to_move == [state.seat]
        middle = (self.settings.columns - 1) / 2
        moves = sorted(state.moves, key=lambda column: abs(column - middle))
        best = moves[0]
        for move in moves:
            value, _ = self.search(state.after(move), depth - 1, alpha, beta)
            if is_mine and value > alpha:
                alpha, best = value, move
            elif not is_mine and value < beta:
                beta, best = value, move
            if alpha >= beta:
                break
        return (alpha if is_mine else beta), best

    def estimate(self, state: State) -> float:
        board = state.view["board"]
        total = 0
        for line in self.lines:
            discs = [board[x][y] for x, y in line if y < len(board[x])]
            mine = discs.count(state.seat)
            if mine == len(discs):
                total += WORTH[mine]
            elif mine == 0:
                total -= WORTH[len(discs)]
        return total
