"""A player's squad: up to three soldiers who do as he says. See docs/squad.md."""
