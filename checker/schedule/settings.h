/* The macro settings under which pairs of headers are tried. */
#ifndef HDRCHECK_SCHEDULE_SETTINGS_H
#define HDRCHECK_SCHEDULE_SETTINGS_H

#include "checker/schedule/explorer.h"

typedef struct {
  List *defines;
  Map *changed; /* units whose content the defines change */
  List *parts;  /* for a group: the settings that share its sweeps; else NULL */
} Setting;

List *settings_declared(Explorer *explorer);
/* One for each value of each discovered macro that changes a header. */
List *settings_discovered(Explorer *explorer);
/* In a large project, joins the settings that change different headers. */
List *settings_group(const Explorer *explorer, const List *settings);
/* The parts of the groups in which a macro has turned out to break headers. */
List *settings_to_regroup(const Explorer *explorer, const List *groups);

#endif
