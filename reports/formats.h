/* One writer for each format. Each appends the whole report to `out`. */
#ifndef HDRCHECK_REPORTS_FORMATS_H
#define HDRCHECK_REPORTS_FORMATS_H

#include "checker/gate/report.h"

typedef void Format(const Report *report, GString *out);

Format format_text, format_text_in_colour, format_json, format_sarif, format_rdjson, format_gitlab,
    format_github, format_junit, format_markdown, format_html;

Format *format_find(const char *name);
List *format_names(void);

#endif
