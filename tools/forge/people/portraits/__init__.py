"""Bare heads that move: a sculpted skin with rings of vertices round the eyes and lips, and morph targets."""
