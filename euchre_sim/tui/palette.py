"""The colours. They keep their hues on a 256-colour terminal, and none is the only sign of anything."""

FELT = "#0d5c2e"
SHADE = "#094422"  # a darker patch of felt
MOSS = "#98c8a4"  # quiet writing on felt
PANEL = "#16191c"
BAR = "#262a2e"
BUTTON = "#444a52"
GREY = "#9aa3ab"
CHALK = "#f2f2ec"
GOLD = "#ffd75f"
CORAL = "#ff8787"  # red suits on a dark ground
TEAMS = ("#87d7ff", "#ffaf87")  # us, them

PAPER = "#fafaf5"
TRUMP_PAPER = "#fff0b8"
DIM_PAPER = "#8fa892"
RED, BLACK = "#d01020", "#121216"
DIM_RED, DIM_BLACK = "#8a1c24", "#1c2a24"
BRONZE = "#9a5b00"
BACK, BACK_PATTERN = "#1f4a94", "#5f87d7"
