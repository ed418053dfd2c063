"""Plots of surveys."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from .._core.errors import InvalidArgumentError
from .result import Survey

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def plot_surveys(
    surveys: Iterable[Survey] | Mapping[str, Survey], *, ax: Axes | None = None
) -> Axes:
    """Compare surveys: a bar for each share won, with its 95% interval.

    A mapping gives each bar its label. This needs matplotlib, which the
    ``notebook`` extra installs.

    >>> surveys = [sf.survey(r, range(1, 51), jobs=1) for r in (sf.SCORPION, sf.EASY_SCORPION)]
    >>> sf.plot_surveys(surveys).figure.savefig("scorpions.png")
    """  # noqa: E501
    from matplotlib import pyplot, ticker

    if isinstance(surveys, Mapping):
        labelled = list(surveys.items())
    else:
        labelled = [(survey.name, survey) for survey in surveys]
        names = [name for name, _ in labelled]
        labelled = [
            (name + f" #{names[: row + 1].count(name)}" * (names.count(name) > 1), survey)
            for row, (name, survey) in enumerate(labelled)
        ]
    if not labelled:
        raise InvalidArgumentError("surveys: there is nothing to plot")
    if ax is None:
        _, ax = pyplot.subplots(figsize=(7, 1 + 0.45 * len(labelled)), layout="constrained")
    for row, (_, survey) in enumerate(labelled):
        share = survey.solved / max(survey.total, 1)
        low, high = survey.interval
        ax.barh(
            row,
            share,
            height=0.6,
            xerr=[[share - low], [high - share]],
            color="#4a9d6e",
            capsize=4,
        )
        ax.annotate(
            f"{share:.1%} of {survey.total:,}",
            (high, row),
            xytext=(6, 0),
            textcoords="offset points",
            va="center",
        )
    ax.set_yticks(range(len(labelled)), [name for name, _ in labelled], parse_math=False)
    ax.set_ylim(len(labelled) - 0.5, -0.5)
    ax.set_xlim(0, min(1, 1.3 * max(survey.interval[1] for _, survey in labelled)))
    ax.set_xlabel("deals won, with the 95% interval")
    ax.xaxis.set_major_formatter(ticker.PercentFormatter(1))
    ax.spines[["top", "right"]].set_visible(False)
    return ax
