/* The JSON report. Its format is in report.schema.json. */
#ifndef HDRCHECK_REPORTS_JSON_H
#define HDRCHECK_REPORTS_JSON_H

#include "checker/gate/report.h"
#include <jansson.h>

json_t *report_json(const Report *report);

#endif
