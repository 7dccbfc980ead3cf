"""What shots, hits and blasts look like. None of it is known to the simulation."""
