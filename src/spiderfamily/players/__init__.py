"""Players that see only the view, and a way to let one play a game out."""

from ._best import BestPlayer
from ._bots import RandomPlayer, SamplingPlayer, StrategyPlayer
from ._play_out import Player, play_out
from ._train import train
from ._training.result import TrainingResult

__all__ = [
    "BestPlayer",
    "Player",
    "RandomPlayer",
    "SamplingPlayer",
    "StrategyPlayer",
    "TrainingResult",
    "play_out",
    "train",
]
