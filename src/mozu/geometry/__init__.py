"""Trees, rays, sweeps and boxes, as numba kernels."""
