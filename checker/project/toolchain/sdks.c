#include "checker/project/toolchain/sdks.h"

static const struct {
  Sdk sdk;
  const char *names;
} rows[] = {
#define SDK(sdk, names) {SDK_##sdk, names},
#include "checker/project/toolchain/sdks.def"
#undef SDK
};

Sdk sdk_of(const char *header) {
  g_autofree char *lower = g_ascii_strdown(header, -1);
  const char *slash = strchr(header, '/');
  Str folder = slash ? str_n(header, slash - header + 1) : NULL;
  for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
    if (str_in(rows[i].sdk == SDK_WINDOWS ? lower : header, rows[i].names) ||
        str_in(folder, rows[i].names))
      return rows[i].sdk;
  return SDK_NONE;
}
