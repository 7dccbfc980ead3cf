// With MSAA a pixel's middle may lie outside its triangle, where a colour or a light runs far out of range.
#ifdef MSAA
#define CENTROID centroid
#else
#define CENTROID
#endif
