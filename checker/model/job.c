#include "checker/model/job.h"

Str job_without_errors(Str flag) {
  if (str_starts_with_any(flag, "-Werror= -Werror-"))
    return str_f("-W%s", flag + strlen("-Werror="));
  return str_in(flag, "-Werror")            ? NULL
         : str_in(flag, "-pedantic-errors") ? str("-pedantic")
                                            : flag;
}
