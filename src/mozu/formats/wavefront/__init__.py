"""Wavefront .obj models and their .mtl materials."""
