"""How the flocks are drawn."""
