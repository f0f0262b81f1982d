/* The targets of --target, and where their standard libraries are installed. */
#ifndef HDRCHECK_PROJECT_TOOLCHAIN_CROSS_TARGETS_H
#define HDRCHECK_PROJECT_TOOLCHAIN_CROSS_TARGETS_H

#include "checker/model/configuration.h"
#include "checker/model/settings.h"

#define CROSS_TARGET_PRESETS "i686 aarch64 musl mingw libc++"

const CrossTarget *cross_target_find(const Settings *settings, Str name);
/* Whether it says anything about code in that language. */
bool cross_target_is_for(const CrossTarget *target, Language language);
/* Why this machine cannot parse the language for it, with what to install; or NULL. */
Str cross_target_obstacle(const CrossTarget *target, Language language);
/* Turns clang's flags for this machine into those for the target. */
List *cross_target_apply(const CrossTarget *target, Language language, const List *flags);
Feature *cross_targets_feature(const Settings *settings);

#endif
