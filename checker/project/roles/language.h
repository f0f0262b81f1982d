/* Which languages a file may be in, judged from its text and its includers'. Parses settle the
 * rest. */
#ifndef HDRCHECK_PROJECT_ROLES_LANGUAGE_H
#define HDRCHECK_PROJECT_ROLES_LANGUAGE_H

#include "checker/model/facts.h"
#include "checker/project/roles/signs.h"
#include "checker/project/toolchain/toolchain.h"

/* The files that a C source, or a C++ file, includes. */
typedef struct LanguageUsers {
  Map *used_by_c, *used_by_cxx;
} LanguageUsers;

LanguageUsers *language_find_users(const Project *project);

/* How sure it is, before any parse, that a header has users in C. */
typedef enum { C_USERS_UNLIKELY, C_USERS_POSSIBLE, C_USERS_LIKELY, C_USERS_CERTAIN } CUsers;
CUsers language_c_users(const Project *project, const Unit *unit);
/* Whether a C header shows that it is meant for C++ too. `outside` indexes the system's macros. */
bool language_serves_cxx(const Project *project, const MacroIndex *outside, const Unit *unit);
/* SYCL if the header or its includes use that, or if its flags ask for it; else C++. */
Language language_cxx_of(const Project *project, const Unit *unit);
Language language_of_source(const Project *project, const Unit *unit);
/* Whether the branches that the trace took include HIP's runtime for AMD. */
bool language_takes_hip(const Project *project, const Unit *unit, const Facts *trace);
/* The further languages for which a header has branches or functions of its own, as pointers.
   `focus` holds the files that only it accounts for. */
List *language_offers(const Project *project, const Unit *unit, const Facts *trace,
                      const List *focus);
/* Fills `choices` with the languages to try, likeliest first and ended by LANGUAGE_NONE. */
void language_choices(const Project *project, const Unit *unit, Language choices[LANGUAGE_COUNT]);

#endif
