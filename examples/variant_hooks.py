"""Sprint Scorpion: the stock comes last, and the first finished run wins."""

import spiderfamily as sf
from spiderfamily.testing import check_ruleset


class Sprint(sf.Ruleset):
    def forbids(self, view: sf.View, move: sf.Move) -> str | None:
        if isinstance(move, sf.DealStock) and any(pile.hidden for pile in view.tableau):
            return "turn up every card before you deal"
        return None

    def is_won(self, view: sf.View) -> bool:
        return len(view.foundations) >= 1


sprint = Sprint.based_on(sf.SCORPION, name="sprint")
check_ruleset(sprint)
sf.register(sprint)  # so that its saves load in this program

game = sf.Game(sprint, deal=5)
print(sprint.why_not(game.view, sf.DealStock()))
assert sf.loads(sf.dumps(game)) == game
