/* Replays a list of includes from the text alone, to tell whether their order matters to the
   preprocessor. */
#ifndef HDRCHECK_SCHEDULE_REPLAY_H
#define HDRCHECK_SCHEDULE_REPLAY_H

#include "checker/project/project.h"

typedef struct Replay Replay;

/* `search_path` must be interned. */
Replay *replay_new(const Project *project, const List *search_path);
/* All that the file can include, itself first. */
const List *replay_closure(Replay *replay, Str path);
/* A guess at the bytes that a parse of the file reads. */
guint64 replay_weight(Replay *replay, Str path);
/* Whether the closure has an #include whose name a macro gives, and so may be larger. */
bool replay_is_opaque(Replay *replay, Str path);
bool replay_tests(Replay *replay, Str path, Str macro);
/* Equal for two orders of the same files if, in both, each use of a macro comes after the same
   definition, each file is read under the same packing, and each outside header comes after the
   same global declarations of the project's. */
guint64 replay_signature(Replay *replay, const List *paths);

#endif
