/* Words that several formats share. */
#ifndef HDRCHECK_REPORTS_DESCRIBE_H
#define HDRCHECK_REPORTS_DESCRIBE_H

#include "checker/gate/report.h"

/* Relative to the working directory, if the file is below it. */
Str describe_path(const Report *report, Str file);
/* Relative to the top of the repository, as code hosts want it. */
Str describe_repository_path(const Report *report, Str file);
/* file:line:column */
Str describe_place(const Report *report, Place at);
/* The standards and targets that it breaks, as "c++20 i686"; none if it is only the default. */
List *describe_platforms(const Report *report, const Finding *finding);
/* The message with the other sides and the help, for a format that has one text a finding. */
Str describe_fully(const Report *report, const Finding *finding, const char *separator);
/* "2 errors, 1 warning", or "no findings". */
Str describe_counts(const Report *report);
/* A shell command that shows the fault with plain clang; NULL if no compiler rejects it. */
Str describe_reproduction(const Finding *finding);

#endif
