"""What is in each house that can be entered.

A room's origin is the left end of its front wall as seen from the street, and Y runs inward.
"""
