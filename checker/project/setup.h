/* Builds the project from the settings. */
#ifndef HDRCHECK_PROJECT_SETUP_H
#define HDRCHECK_PROJECT_SETUP_H

#include "checker/project/toolchain/toolchain.h"

/* Fails on a path, a database, flags or a --with that cannot be used. */
const Project *setup_project(const Settings *settings, Parser parser, GError **error);

#endif
