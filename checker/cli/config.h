/* .hdrcheck.yaml */
#ifndef HDRCHECK_CLI_CONFIG_H
#define HDRCHECK_CLI_CONFIG_H

#include "checker/model/settings.h"

#define CONFIG_NAME ".hdrcheck.yaml"

/* The nearest one above the first of the paths or the working directory; or NULL. */
Str config_find(const List *paths);
bool config_read(Settings *settings, Str file, GError **error);
bool config_parse(Settings *settings, const char *text, Str file, GError **error);
/* Whether the text is NAME or NAME=VALUE. */
bool config_is_define(const char *text);

#endif
