"""Games in which teams of players fight one another. A mode's script has the rules; this has the means."""
