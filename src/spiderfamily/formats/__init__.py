"""Exchange with other programs. `parse_layout` reads those that write plain boards."""

from ._freecell_solver import format_fc_solve_board, parse_fc_solve_solution
from ._solvitaire import format_solvitaire_deal, parse_solvitaire_deal
from ._standard import parse_standard_solution

__all__ = [
    "format_fc_solve_board",
    "format_solvitaire_deal",
    "parse_fc_solve_solution",
    "parse_solvitaire_deal",
    "parse_standard_solution",
]
