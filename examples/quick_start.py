"""Deal a game, play a move, take it back, solve the deal and save the win."""

import spiderfamily as sf

game = sf.Game("scorpion", 5)
print(game, end="\n\n")

print(game.play(game.legal_moves()[0]))
game.undo()

for move in sf.solve(game).moves:
    game.play(move)
print(game.status.value, "in", len(game.history), "moves")

sf.save(game, "won.json")
assert sf.load("won.json") == game
