/* What the run did and did not see. */
#ifndef HDRCHECK_REPORTS_COVERAGE_H
#define HDRCHECK_REPORTS_COVERAGE_H

#include "checker/model/finding.h"

#include <jansson.h>

json_t *coverage_json(const Report *report);
/* The gist, in a few sentences. */
List *coverage_sentences(const Report *report);
json_t *remarks_json(const Report *report, const List *remarks);
/* The whole JSON report. */
json_t *report_json(const Report *report);

#endif
