/* Jobs and facts as bytes, for workers and the cache. Only this build reads what it wrote. */
#ifndef HDRCHECK_MODEL_WIRE_H
#define HDRCHECK_MODEL_WIRE_H

#include "checker/model/facts.h"
#include "checker/model/job.h"

/* Where `home` is not NULL, that folder's name is packed as a placeholder, and unpacking puts
   the reader's `home` in its place. The caller frees what is packed. */
GString *wire_pack_job(const Job *job, Str home);
GString *wire_pack_facts(const Facts *facts, Str home);

/* NULL if the bytes are damaged. */
Job *wire_unpack_job(const char *data, size_t size);
Facts *wire_unpack_facts(const char *data, size_t size, Str home);

/* Appends `text` with the placeholder for `home`, and a NUL. */
void wire_append_text(GString *out, const char *text, Str home);

#endif
