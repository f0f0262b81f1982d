#pragma once
#include "c.hpp"
#ifdef TRACE
static_assert(sizeof(int) == 1, "{100%}");
#endif
