"""Drawing: shaders, shadows, the sky, levels and models, in either pipeline."""
