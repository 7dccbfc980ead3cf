"""What soldiers notice, and what they do about it. Start with the tables in behaviours.py."""
