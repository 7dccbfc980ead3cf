"""What scripts keep in the simulation: their journal, their scenes, and the soldiers they direct."""
