"""Files to plain data, and back."""
