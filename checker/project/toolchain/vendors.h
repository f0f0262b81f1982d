/* What is known of outside headers: the sets of --with, and where common names are declared. */
#ifndef HDRCHECK_PROJECT_TOOLCHAIN_VENDORS_H
#define HDRCHECK_PROJECT_TOOLCHAIN_VENDORS_H

#include "checker/base/base.h"

typedef struct {
  const char *name;
  const char *headers; /* space-separated; the set is installed if the first is */
  const char *names;   /* of its types that show a project using it */
  const char *advice;  /* how to point to it */
} VendorSet;

/* Ended by a set without a name. */
extern const VendorSet vendor_sets[];

const VendorSet *vendor_set_find(const char *name);
/* Those of C, C++ and POSIX, which can be included in any order. */
List *vendor_standard_headers(void);
bool vendor_is_standard_header(const char *name);

/* Whether it is one of the limits of the C library that a condition can test. */
bool vendor_is_standard_limit(Str name);
/* The standard or vendor headers that may declare `name`, likeliest first. */
List *vendor_providers(Str name, bool is_c, bool in_std);

#endif
