"""Every creature as the simulation has posed it, with its weapon as a model of its own."""
