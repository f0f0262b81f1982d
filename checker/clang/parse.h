/* One job in, facts out. This folder is the only code that sees libclang. */
#ifndef HDRCHECK_CLANG_PARSE_H
#define HDRCHECK_CLANG_PARSE_H

#include "checker/clang/known_files.h"
#include "checker/model/facts.h"
#include "checker/model/job.h"

/* May crash, hang or use any amount of memory, so only a worker calls it. */
Facts *parse_job(KnownFiles *known, const Job *job);
Str parse_libclang_version(void);
/* The file that libclang was loaded from. */
Str parse_libclang_path(void);

#endif
