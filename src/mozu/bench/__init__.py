"""`mozu bench`: our speed, beside that of the libraries which do the same work. Start at catalog.py."""
