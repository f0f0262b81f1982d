/* Fixed-size sets of small numbers. The caller knows the size, and frees with g_free. */
#ifndef HDRCHECK_BASE_BITS_H
#define HDRCHECK_BASE_BITS_H

#include "checker/base/base.h"

typedef guint64 Bits;

static inline size_t bits_words(guint size) { return size / 64 + 1; }
static inline Bits *bits_new(guint size) { return g_new0(Bits, bits_words(size)); }
static inline bool bits_has(const Bits *bits, guint i) { return bits[i / 64] >> i % 64 & 1; }
static inline void bits_add(Bits *bits, guint i) { bits[i / 64] |= (Bits)1 << i % 64; }
static inline void bits_remove(Bits *bits, guint i) { bits[i / 64] &= ~((Bits)1 << i % 64); }

static inline Bits *bits_copy(const Bits *bits, guint size) {
  return g_memdup2(bits, bits_words(size) * sizeof(Bits));
}

static inline void bits_add_all(Bits *bits, const Bits *other, guint size) {
  for (size_t i = 0; i < bits_words(size); i++)
    bits[i] |= other[i];
}

static inline void bits_keep_common(Bits *bits, const Bits *other, guint size) {
  for (size_t i = 0; i < bits_words(size); i++)
    bits[i] &= other[i];
}

static inline void bits_remove_all(Bits *bits, const Bits *other, guint size) {
  for (size_t i = 0; i < bits_words(size); i++)
    bits[i] &= ~other[i];
}

static inline Bits *bits_without(const Bits *bits, const Bits *other, guint size) {
  Bits *rest = bits_copy(bits, size);
  bits_remove_all(rest, other, size);
  return rest;
}

static inline guint bits_count_common(const Bits *a, const Bits *b, guint size) {
  guint count = 0;
  for (size_t i = 0; i < bits_words(size); i++)
    if (a[i] & b[i])
      count += __builtin_popcountll(a[i] & b[i]);
  return count;
}

static inline guint bits_count(const Bits *bits, guint size) {
  return bits_count_common(bits, bits, size);
}

/* The least member that is `from` or more; `size` if there is none. */
static inline guint bits_next(const Bits *bits, guint from, guint size) {
  for (; from < size; from = (from / 64 + 1) * 64)
    if (bits[from / 64] >> from % 64)
      return from + __builtin_ctzll(bits[from / 64] >> from % 64);
  return size;
}

// NOLINTBEGIN(bugprone-macro-parentheses): `i` is declared here.
#define EACH_BIT(i, bits, size)                                                                    \
  for (guint i = bits_next(bits, 0, size); i < (size); i = bits_next(bits, i + 1, size))
// NOLINTEND(bugprone-macro-parentheses)

#endif
