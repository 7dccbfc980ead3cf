"""BVHs, rays, sweeps and boxes, as numba kernels."""
