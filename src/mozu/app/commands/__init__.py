"""The console's commands, by subject. Each is a method whose docstring is its help."""
