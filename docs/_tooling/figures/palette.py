"""Stand-in colours, as in site.mplstyle. On the page each becomes a CSS variable."""

INK, MUTED, PAPER = "#222222", "#777777", "#ffffff"
REDUCED, FULL, RISES, FALLS = "#2b6cb0", "#c05621", "#2f855a", "#b83246"

VARIABLES = {
    INK: "ink",
    "#000000": "ink",
    MUTED: "muted",
    "#808080": "muted",
    PAPER: "paper",
    REDUCED: "reduced",
    FULL: "full",
    RISES: "rises",
    FALLS: "falls",
}
