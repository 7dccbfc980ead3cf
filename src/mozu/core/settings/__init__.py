"""Settings and key bindings: declared, read, held and written back."""
