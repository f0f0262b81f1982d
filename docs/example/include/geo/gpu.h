#pragma once

#ifdef GEO_SHARED_TYPES
#include <geo/point.h>
#else
struct point {
  float x, y;
};
#endif

void geo_upload(const struct point *points, int count);
