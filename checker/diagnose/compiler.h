/* Turns compilations into jobs, and their facts back into compilations. It records nothing. */
#ifndef HDRCHECK_DIAGNOSE_COMPILER_H
#define HDRCHECK_DIAGNOSE_COMPILER_H

#include "checker/ledger/evidence.h"
#include "checker/run/runner.h"

typedef struct {
  const Evidence *evidence;
  Runner *runner;
  List *waiting;
  Map *tasks; /* by compilation */
} Compiler;

Compiler *compiler_new(const Evidence *evidence, Runner *runner);
/* Without a focus of its own, the compilation gets that of its units alone. */
Job compiler_job(const Compiler *compiler, Compilation *compilation, unsigned wants);
/* Each has its facts, or its trace, after compiler_finish. */
void compiler_ask_job(Compiler *compiler, Compilation *compilation, const Job *job, Task *base);
void compiler_ask_trace(Compiler *compiler, Compilation *compilation);
Compilation *compiler_ask(Compiler *compiler, Language language, const Variant *variant,
                          const List *units, unsigned wants);
void compiler_finish(Compiler *compiler);

#endif
