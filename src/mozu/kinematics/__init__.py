"""The character controller: upright capsules that walk, slide, step and fall through a BVH."""
