"""The colours to draw with, as in site.mplstyle.

On the page each is replaced by a CSS variable, so that it follows the light and dark themes.
"""

INK = "#222222"
MUTED = "#777777"
PAPER = "#ffffff"
REDUCED = "#2b6cb0"
FULL = "#c05621"
RISES = "#2f855a"
FALLS = "#b83246"

CSS_VARIABLES = {
    INK: "ink",
    MUTED: "muted",
    PAPER: "paper",
    REDUCED: "reduced",
    FULL: "full",
    RISES: "rises",
    FALLS: "falls",
    # matplotlib's own black and grey.
    "#000000": "ink",
    "#808080": "muted",
}
