"""What enemies notice, and what they do about it."""
