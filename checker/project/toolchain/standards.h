/* Standards of C and C++: their names, and which of them a project's tests tell apart. */
#ifndef HDRCHECK_PROJECT_TOOLCHAIN_STANDARDS_H
#define HDRCHECK_PROJECT_TOOLCHAIN_STANDARDS_H

#include "checker/project/project.h"

/* As __STDC_VERSION__ or __cplusplus has it; 0 if the name is no standard's. */
long standard_number(const char *name);
bool standard_is_for(const char *name, Language language);
/* The newest stated one up to `usual`; else the oldest; else `usual`. */
Str standard_default(const List *stated, Language language, Str usual);
/* The newest that the code is tried under without asking for it. */
Str standard_newest(Language language);
/* Sets the `tested_platforms` of each header. */
void standards_find_tested(Project *project);
/* The stated standards; else the newest, and one for each outcome of the project's tests. */
Feature *standards_feature(const Project *project);
/* The parts of C++ that the project's tests show it can do without. */
Feature *standards_optional_parts(const Project *project);

#endif
