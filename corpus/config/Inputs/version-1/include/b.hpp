#pragma once
struct twin {};
struct other {};
#include "d.hpp"
#if 0
auto m = lib::mode::turbo;
#endif
