/* The compilers of --compiler, and the commands with which they check a header. */
#ifndef HDRCHECK_PROJECT_TOOLCHAIN_JUDGES_H
#define HDRCHECK_PROJECT_TOOLCHAIN_JUDGES_H

#include "checker/model/job.h"
#include "checker/project/build/compilers.h"
#include "checker/project/project.h"

typedef struct {
  Str name, program;
  const CompilerTable *table;
} Judge;

/* Sets the project's `judges`. Fails on a program that is not found. */
bool judges_find(Project *project, GError **error);
bool judge_takes(const Judge *judge, Language language);
/* The command that checks what clang's job for the unit does. */
List *judge_command(const Project *project, const Judge *judge, const Unit *unit, const Job *job);

#endif
