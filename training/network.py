"""The player's network in PyTorch, and its export to the kernel's whole numbers."""

import itertools

import torch

from spiderfamily._kernel.player.planner import FEATURE_COUNT

WIDTH, UNITS = 128, 32  # as in player_network.h

# The groups of features in player_features.pxd, each with its shape and the kind of
# each axis: a (r)ank, a (n)umber or a (c)lass.
GROUPS = {
    "HEAD": ((13, 4, 7), "rcc"),
    "TAIL": ((13, 2, 7), "rcc"),
    "LENGTH": ((13, 2, 3), "ncc"),
    "MISFIT": ((25, 2), "rc"),
    "BREAKS": ((7, 6, 2), "nnc"),
    "PARTS": ((7, 10), "nn"),
    "TURNING": ((7,), "n"),
    "DEALT_ON": ((14,), "r"),
    "GAPS": ((5, 6), "cn"),
    "TURNS": ((4, 5), "nc"),
    "PLACED": ((13, 2), "nc"),
    "TAKING": ((13, 2), "nc"),
    "JOINING": ((13, 2), "nc"),
    "READY": ((5, 3), "nc"),
    "NEAR_JOINS": ((8, 3), "nc"),
    "FAR_JOINS": ((12,), "n"),
    "SUIT_NEAR": ((14,), "n"),
    "SUIT_FAR": ((14,), "n"),
    "SUIT_SHOWN": ((14,), "n"),
    "SUIT_JOINED": ((14, 2), "nc"),
    "HIDDEN": ((24,), "n"),
    "CARDS": ((28,), "n"),
    "NEAR_RANKS": ((14,), "n"),
    "UNSEEN": ((13, 9), "cn"),
    "GAME": ((16,), "c"),
    "BURYING": ((8, 2), "nc"),
    "STRANDED": ((4, 2), "nc"),
    "UNCOVERING": ((5, 4), "nc"),
    "HOME_HEIGHT": ((14, 4), "nc"),
    "HOME_SPREAD": ((14,), "n"),
}
OWN = 0.3  # how fast a feature's own weights learn, beside those that it shares


def sharing():
    """A matrix from the weights that features share to the features.

    Features that differ only in rank share weights, and so do the steps of a number.
    What holds for all of them is then learnt from all of their examples.
    """
    features = []
    for name, (shape, kinds) in GROUPS.items():
        for index in itertools.product(*map(range, shape)):
            classes = tuple(i for i, kind in zip(index, kinds, strict=True) if kind == "c")
            shares = {(name, classes): 1.0}
            for axis, (i, kind) in enumerate(zip(index, kinds, strict=True)):
                if kind == "n":
                    shares[name, "slope", axis, classes] = (i - (shape[axis] - 1) / 2) / 4
                elif kind == "c":
                    shares[name, "class", axis, i] = 0.7
            features.append(shares)
    assert len(features) == FEATURE_COUNT, "GROUPS does not match the kernel"
    names = dict.fromkeys(itertools.chain.from_iterable(features))
    return torch.tensor([[shares.get(name, 0.0) for name in names] for shares in features])


SHARING = sharing()
SPARSE_SHARING = SHARING.to_sparse()
# One feature of these four is in every position, so they can carry a constant.
_GAME = sum(
    torch.Size(shape).numel()
    for shape, _ in list(GROUPS.values())[: list(GROUPS).index("GAME")]
)
ALWAYS = slice(_GAME, _GAME + 4)


class Network(torch.nn.Module):
    """From the counts of features and the plain score to the log of the odds of winning."""

    def __init__(self):
        super().__init__()
        shared, parameter = SHARING.shape[1], torch.nn.Parameter
        self.rows = parameter(torch.zeros(FEATURE_COUNT, WIDTH))
        self.direct = parameter(torch.zeros(FEATURE_COUNT))
        self.shared_rows = parameter(torch.randn(shared, WIDTH) * 0.015)
        self.shared_direct = parameter(torch.zeros(shared))
        self.first_bias = parameter(torch.full((WIDTH,), 0.2))
        self.second = torch.nn.Linear(WIDTH, UNITS)
        self.outputs = parameter(torch.randn(UNITS) * 0.03)
        self.plain = parameter(torch.tensor(0.6))
        self.bias = parameter(torch.zeros(()))
        self.register_buffer("mean_counts", torch.zeros(FEATURE_COUNT))
        self.register_buffer("mean_score", torch.zeros(()))

    def centre_on(self, counts, scores, results):
        self.mean_counts.copy_(counts.float().mean(0))
        self.mean_score.fill_(scores.mean())
        self.bias.data.fill_(torch.logit(results.mean(), 0.01))

    def all_rows(self):
        return OWN * self.rows + SPARSE_SHARING @ self.shared_rows

    def all_direct(self):
        return 0.3 * (OWN * self.direct + SHARING @ self.shared_direct)

    def forward(self, counts, scores):
        centred = counts.float().sub_(self.mean_counts)
        weights = torch.column_stack([self.all_rows(), self.all_direct()])
        sums, direct = (centred @ weights).split(WIDTH, 1)
        units = self.second((sums + self.first_bias).clamp(0, 4)).clamp(0, 8)
        plain = self.plain * (scores - self.mean_score)
        return units @ self.outputs + direct[:, 0] + plain + self.bias

    @torch.no_grad()
    def numbers(self):
        """The weights in the order and the units of `read_network` in player_value.pyx."""
        rows, direct = self.all_rows(), self.all_direct()
        rows[ALWAYS] += self.first_bias - self.mean_counts @ rows
        bias = self.bias - self.plain * self.mean_score - self.mean_counts @ direct
        second = self.second.weight.clamp(-3.99, 3.99), self.second.bias
        parts = [
            torch.column_stack([rows * 512, direct * 4096]),
            torch.column_stack([*second, self.outputs.clamp(-1.99, 1.99)]) * 1024,
            torch.stack([self.plain * 4096, bias * 256]),
        ]
        whole = torch.cat([part.flatten() for part in parts]).round()
        return whole.clamp(-32768, 32767).to(torch.int16).numpy()
