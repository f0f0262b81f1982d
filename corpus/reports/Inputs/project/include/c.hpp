#pragma once
template <int> struct traits {};
struct buffer {
#ifndef NDEBUG
  int owner;
#endif
};
