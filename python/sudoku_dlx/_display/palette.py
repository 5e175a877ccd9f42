"""The light colours of a picture. board.css has the dark ones."""

PAPER, INK, FAINT, PENCIL = "#fdfdfb", "#1b1f24", "#b4b9c0", "#50565e"
BLUE, RED, GREEN, PURPLE = "#1857c4", "#c01c28", "#16702f", "#8a2bb8"
SHADE, GREY = "#5f7fa8", "#8c9199"
CLONE_TINTS = "#f0b429", "#3fb8e8", "#f2789f", "#6cc24a", "#a78bfa"
RED_WASH, YELLOW_WASH, BLUE_WASH, GREEN_WASH = "#fbdcdc", "#fdf1c0", "#c5d9fb", "#bfe8c8"
