"""An app that draws the cards and takes the clicks, and leaves every rule to the library.

It keeps its own picture from events alone, and words hints and refusals in French.
"""

import json
from collections.abc import Iterable

import spiderfamily as sf

BACK = "##"
PURPOSES = {
    sf.Purpose.TURN_CARD: "pour retourner une carte",
    sf.Purpose.SEND_HOME: "pour monter des cartes",
    sf.Purpose.EMPTY_COLUMN: "pour vider une colonne",
}
REFUSALS = {
    sf.RefusalKind.CANNOT_BUILD: "{0} ne va pas sur {1}",
    sf.RefusalKind.FACE_DOWN: "cette carte est cachée",
}


class Screen:
    """A list of card names for each pile, in place of sprites."""

    def __init__(self, view: sf.View) -> None:
        self.piles = [[BACK] * p.hidden + list(map(str, p.face_up)) for p in view.piles]

    def forwards(self, steps: Iterable[sf.Step]) -> None:
        for event in (event for step in steps for event in step.events):
            match event:
                case sf.CardsMoved():
                    self.slide(event.source, event.source_place, event.target)
                case sf.CardTurned():
                    self.piles[event.column][event.place] = str(event.card)
                case sf.StockDealt():
                    for card, pile in zip(event.cards, event.columns, strict=True):
                        self.piles[pile].append(str(card))
                case sf.RunCompleted():
                    del self.piles[event.column][event.place :]
                case sf.WasteTurned():
                    self.piles[event.column].clear()

    def backwards(self, steps: Iterable[sf.Step]) -> None:
        for step, event in ((s, event) for s in steps for event in reversed(s.events)):
            match event:
                case sf.CardsMoved():
                    self.slide(event.target, event.target_place, event.source)
                case sf.CardTurned():
                    self.piles[event.column][event.place] = BACK
                case sf.StockDealt():
                    for pile in event.columns:
                        self.piles[pile].pop()
                case sf.RunCompleted():
                    self.piles[event.column] += map(str, event.cards)
                case sf.WasteTurned():
                    self.piles = Screen(step.before.view()).piles

    def slide(self, source: int, place: int, target: int) -> None:
        self.piles[target] += self.piles[source][place:]
        del self.piles[source][place:]


class App:
    def __init__(self, game: sf.Game) -> None:
        self.game, self.screen = game, Screen(game.view)

    def drop(self, source: int, place: int, target: int) -> None:
        """One gesture: perhaps a supermove, and then the cards that fly home."""
        move = sf.Transfer.from_place(self.game, source, place, target)
        try:
            self.screen.forwards(self.game.take_turn(move, auto_home=True))
        except sf.IllegalMoveError as error:
            if refusal := error.refusal:
                print(REFUSALS.get(refusal.kind, "coup interdit").format(*refusal.cards))

    def tap(self, source: int, place: int) -> None:
        if move := sf.best_target(self.game, source, place, expand=True):
            self.drop(source, place, move.target)

    def hint(self) -> None:
        if hint := sf.hint(self.game):
            print(*hint.cards or ["piochez"], PURPOSES.get(hint.purpose, "pour avancer"))

    def undo(self) -> None:
        self.screen.backwards(self.game.undo_turn())

    def show_solution(self) -> None:
        for turn in sf.to_turns(self.game, sf.solve(self.game).moves):
            self.screen.forwards(self.game.take_turn(turn))

    def save(self) -> str:
        return json.dumps({"sound": False, "game": sf.to_dict(self.game)})


def main() -> None:
    for name in "freecell", "spider-1-suit", "klondike":
        app = App(sf.Game(name, sf.find_deal(name, "easy")))
        app.hint()
        app.drop(source=2, place=0, target=1)
        app.tap(source=0, place=len(app.screen.piles[0]) - 1)
        while app.game.can_undo:
            app.undo()

        app.show_solution()
        game = app.game
        print(f"{name}: {game.status} in {len(game.turns)} turns, score {sf.score(game)}")

        app = App(sf.from_dict(json.loads(app.save())["game"], sf.Game))
        while app.game.can_undo:
            app.undo()
            assert app.screen.piles == Screen(app.game.view).piles


if __name__ == "__main__":
    main()
