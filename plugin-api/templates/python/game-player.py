from agon.game import Player, State


class Bot(Player):
    """Makes a move that wins at once if it sees one, and otherwise any move"""

    name = "my-agent"
    game = "my-game"

    def act(self, state: State) -> object:
        # `state.view` is what the game shows you, and `state.moves` is what you may do.
        self.watch("legal moves", len(state.moves))
        if state.can_look_ahead and state.to_move == [state.seat]:
            for move in state.moves:
                after = state.after(move)
                if after.is_over and after.scores[state.seat] == max(after.scores):
                    return move
        return self.random.pick(state.moves)
