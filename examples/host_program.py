"""A program with its own picture of the table, kept up to date from events alone."""

import json

import spiderfamily as sf

BACK = "##"


class Screen:
    def __init__(self, view: sf.View) -> None:
        self.columns = [
            [BACK] * pile.hidden + [str(card) for card in pile.face_up]
            for pile in view.tableau
        ]

    def forwards(self, step: sf.Step) -> None:
        for event in step.events:
            match event:
                case sf.CardsMoved():
                    self.slide(event.source, event.source_place, event.target)
                case sf.CardTurned():
                    self.columns[event.column][event.place] = str(event.card)
                case sf.StockDealt():
                    for card, column in zip(event.cards, event.columns, strict=True):
                        self.columns[column].append(str(card))
                case sf.RunCompleted():
                    del self.columns[event.column][event.place :]

    def backwards(self, step: sf.Step) -> None:
        for event in reversed(step.events):
            match event:
                case sf.CardsMoved():
                    self.slide(event.target, event.target_place, event.source)
                case sf.CardTurned():
                    self.columns[event.column][event.place] = BACK
                case sf.StockDealt():
                    for column in event.columns:
                        self.columns[column].pop()
                case sf.RunCompleted():
                    self.columns[event.column] += map(str, event.cards)

    def slide(self, source: int, place: int, target: int) -> None:
        self.columns[target] += self.columns[source][place:]
        del self.columns[source][place:]

    def draw(self) -> None:
        print(*("| " + " ".join(column) for column in self.columns), sep="\n", end="\n\n")


def main() -> None:
    game = sf.Game(sf.SCORPION, deal=sf.find_winnable_deal(sf.SCORPION))
    screen = Screen(game.view)

    # The player clicks the first card of column a, and then column b.
    clicked = sf.Transfer.from_place(game.view, source=0, place=0, target=1)
    print(game.rules.why_not(game.view, clicked), end="\n\n")

    for move in sf.solve(game.rules, game.layout).moves:
        step = game.play(move)
        screen.forwards(step)
        assert screen.columns == Screen(game.view).columns
        if any(isinstance(event, sf.RunCompleted) for event in step.events):
            print(step)
            screen.draw()

    own_file = json.dumps({"score": 100, "game": sf.to_dict(game)})
    game = sf.from_dict(json.loads(own_file)["game"], sf.Game)
    while game.can_undo:
        screen.backwards(game.undo())
        assert screen.columns == Screen(game.view).columns
    screen.draw()


if __name__ == "__main__":
    main()
