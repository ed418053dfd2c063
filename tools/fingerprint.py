"""Print what must be the same on every platform: verdicts, state counts, hints and grades.

python tools/fingerprint.py
"""

import hashlib

import spiderfamily as sf

PLAYED = (
    "scorpion simple-simon spider spider-2-suits yukon freecell klondike-draw-3 canfield"
)


def digest(value):
    return hashlib.sha256(str(value).encode()).hexdigest()[:10]


def main():
    for name in sf.ruleset_names():
        game = sf.Game(name, 12345678901234567890)
        has_hooks = type(game.rules) is not sf.Ruleset
        result = sf.solve(game, state_limit=300 if has_hooks else 30_000)
        print(name, result.engine, result.verdict, result.states, digest(result.moves))
    for name in PLAYED.split():
        game = sf.Game(name, 7)
        for _ in range(4):
            if hint := sf.hint(game, state_limit=20_000, choices=2):
                print(name, digest(hint), hint.chance and round(hint.chance, 6))
                game.take_turn(hint.plan)
        chance = sf.win_chance(game, state_limit=20_000)
        print(name, chance, *(sf.grade_deal(name, deal) for deal in range(1, 6)))
    for name in "rachel", "farmers-wife", "freecell":
        print(name, sf.hint(sf.Game(name, 1), choices=3, state_limit=20_000))
    print("golf", sf.win_chance(sf.Game("golf", 7)).chance)
    print("spider", digest(sf.solve(sf.Game("spider", 7), state_limit=10**6).moves))


if __name__ == "__main__":
    main()
