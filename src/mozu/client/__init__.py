"""All that Panda3D draws or plays. It reads the simulation and never changes it."""
