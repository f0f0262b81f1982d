#include "checker/base/encode.h"

Str encode_utf8(const char *text) { return str_take(g_utf8_make_valid(text, -1)); }

Str encode_line(const char *text) {
  g_autoptr(GString) out = g_string_new(NULL);
  for (const char *at = encode_utf8(text); *at; at = g_utf8_next_char(at)) {
    gunichar sign = g_utf8_get_char(at);
    if (sign == '\n')
      g_string_append(out, "\\n");
    else if ((g_unichar_iscntrl(sign) && sign != '\t') || sign == 0xFFFE || sign == 0xFFFF)
      g_string_append_printf(out, "\\x%02x", sign);
    else
      g_string_append_unichar(out, sign);
  }
  return str(out->str);
}

json_t *encode_text(const char *text) { return json_string(encode_utf8(text)); }

json_t *encode_texts(const List *texts) {
  json_t *array = json_array();
  EACH (Str, text, texts)
    json_array_append_new(array, encode_text(text));
  return array;
}

static int append(const char *bytes, size_t size, void *out) {
  g_string_append_len(out, bytes, (gssize)size);
  return 0;
}

void encode_json(GString *out, const json_t *value, size_t flags) {
  g_assert(value);
  json_dump_callback(value, append, out, flags);
}

void encode_document(GString *out, json_t *value) {
  encode_json(out, value, JSON_INDENT(2));
  g_string_append_c(out, '\n');
  json_decref(value);
}
