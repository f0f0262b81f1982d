/* Finds a parse in which another header includes a given one. */
#ifndef HDRCHECK_SCHEDULE_ALONE_INCLUDERS_H
#define HDRCHECK_SCHEDULE_ALONE_INCLUDERS_H

#include "checker/diagnose/compiler.h"

/* A parse of another header that enters the file. */
typedef struct {
  const Compilation *compilation; /* NULL if there is none */
  bool is_for_another_system;     /* it enters the file only with a system macro changed */
} Includer;

typedef struct Includers Includers;

/* Call once every header has its default compilation. */
Includers *includers_new(Compiler *compiler);
/* One for a header that fails alone. Branches on the way to it are opened where that is needed. */
Includer includers_find(Includers *includers, const Compilation *alone);
/* Whether it takes another system's macros to get past the #error at which the parse stops. */
bool includers_stop_is_for_systems(Compiler *compiler, const Compilation *alone, Place stop);
/* Whether the header is a list for an includer outside the checked files to expand: it has no
   guard, no header defines the macros that it calls, and once they are defined as nothing, it
   compiles and declares nothing. */
bool includers_would_expand(Compiler *compiler, const Compilation *alone);
/* Whether the header stops with #error for want of a macro that only its includers define. No other
   language, standard or include gets past that, so none needs a parse. */
bool includers_are_demanded(const Project *project, const Compilation *alone);

#endif
