from patchkit.patches.conditions import Undecidable as Undecidable  # TRANSITIONAL
from patchkit.patches.conditions import parse_clause as parse_clause
