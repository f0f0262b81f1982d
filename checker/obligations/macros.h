/* Lists the variants under which a unit is to be parsed alone. */
#ifndef HDRCHECK_OBLIGATIONS_MACROS_H
#define HDRCHECK_OBLIGATIONS_MACROS_H

#include "checker/obligations/due.h"

/* What is worked out once for all units. */
typedef struct {
  Evidence *evidence;
  Map *declared_by_macro; /* the declared features behind each macro */
  Map *deciding;          /* by file: the settings that decide its branches */
} MacroLister;

MacroLister *macro_lister_new(Evidence *evidence);

/* Each of these lists what follows from one compilation, and adds it to `due`. */

/* The combinations of declared macros, standards, targets and GPUs. */
void macros_list_declared(MacroLister *lister, const Compilation *from, List *due);
/* Each setting of each discovered macro, singly. */
void macros_list_discovered(MacroLister *lister, const Compilation *from, List *due);
/* The macros that are tested only on lines which the compilation's one macro switches on. */
void macros_list_nested(MacroLister *lister, const Compilation *from, List *due);
/* The pairs of macros that decide one branch together. */
void macros_list_branch_pairs(MacroLister *lister, const Compilation *from, List *due);
/* The standards that nobody has stated, and the parts of C++ that a header may do without. */
void macros_list_standards(MacroLister *lister, const Compilation *from, List *due);

/* The features that the files in the compilation's focus name. */
List *macros_in_focus(const Evidence *evidence, const Compilation *compilation);

#endif
