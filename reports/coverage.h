/* What the run did and did not see. */
#ifndef HDRCHECK_REPORTS_COVERAGE_H
#define HDRCHECK_REPORTS_COVERAGE_H

#include "checker/gate/report.h"

#include <jansson.h>

json_t *coverage_json(const Report *report);
/* The gist, in a few sentences. */
List *coverage_sentences(const Report *report);
json_t *remarks_json(const Report *report, const List *remarks);

#endif
