"""The campaign. Each mission is a family of its own: its level, and the props and surfaces made for it."""
