#pragma once
struct twin {};
struct other {};
int strong;
#ifdef FAST
absent broken();
#endif
