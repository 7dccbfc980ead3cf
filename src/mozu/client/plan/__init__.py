"""A level seen from above: its plan, and charts that show things on it."""
