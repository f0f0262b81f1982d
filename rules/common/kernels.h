/* Joins the kernel launches of all parses, and says which can meet in one program. */
#ifndef HDRCHECK_RULES_COMMON_KERNELS_H
#define HDRCHECK_RULES_COMMON_KERNELS_H

#include "rules/common/programs.h"
#include "rules/rule.h"

#define KERNEL_NEEDS (NEED_ALONE | NEED_CONTENTS | NEED_FEATURES | NEED_SOURCES | NEED_LAUNCHES)

typedef struct {
  const Launch *launch;
  const Compilation *compilation;
} Sighting;

/* One kernel under one name. */
typedef struct {
  const Launch *launch; /* of the first sighting */
  List *sightings;      /* least setting first */
} Kernel;

typedef struct {
  const Sighting *a, *b;
} Meeting;

/* Kernels with one name that can meet. */
typedef struct {
  Meeting first;
  List *sightings; /* one of each kernel that takes part */
} Conflict;

/* Sorted by place. */
const List *kernels_of(const Evidence *evidence);
/* Whether some program can hold both; then `meeting` says where each was seen. */
bool kernels_meet(const Evidence *evidence, Programs *programs, const Kernel *a, const Kernel *b,
                  Meeting *meeting);
const List *kernel_conflicts(const Evidence *evidence);
/* The project's line that stands for the launch; no place if it has none. */
Place launch_place(const Evidence *evidence, const Launch *launch);
/* A finding with the sighting's trigger and instantiation. */
Finding *launch_finding(const Evidence *evidence, List *findings, const Sighting *sighting,
                        Place at, Str message);
/* Adds a further sighting's trigger and instantiation. */
void launch_attach(const Evidence *evidence, Finding *finding, const Sighting *sighting);

#endif
