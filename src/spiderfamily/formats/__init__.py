"""Exchange with other programs. `parse_layout` reads their boards."""

from ._freecell_solver import format_fc_solve_board, parse_fc_solve_solution

__all__ = ["format_fc_solve_board", "parse_fc_solve_solution"]
