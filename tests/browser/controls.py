"""What a player with no plan presses next, for tests that only need a match to end."""

# In order of preference. Each matches only while it can be used.
CONTROLS = [
    ".uno-picker button:not([aria-disabled=true])",
    ".uno-call[aria-disabled=false][aria-pressed=false]",
    ".uno-hand button[aria-disabled=false]",
    ".uno-draw[aria-disabled=false]",
    ".manko .button.primary[aria-disabled=false]",
    ".manko-ways .button[aria-disabled=false]",
    ".manko-ticker[aria-disabled=false]",
    ".ttt-board button[aria-disabled=false]",
]
