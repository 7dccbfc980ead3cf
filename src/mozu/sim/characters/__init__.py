"""How each creature is posed, and so where it can be hit."""
