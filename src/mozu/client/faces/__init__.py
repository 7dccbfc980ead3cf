"""Eyes, mouths and expressions, on any model that has morph targets of known names. It changes no state."""
