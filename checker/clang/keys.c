#include "checker/clang/keys.h"

List *key_arguments(CXType type) {
  Str text = type_spelling(clang_getCanonicalType(type));
  List *arguments = list_new();
  int depth = 0, brackets = 0;
  const char *start = text;
  for (const char *at = text; *at; at++) {
    if (*at == '\'' && at[1] && strchr(at + 2, '\'')) {
      at = strchr(at + 2 + (at[1] == '\\'), '\'');
      continue;
    }
    brackets += (strchr("([{", *at) != NULL) - (strchr(")]}", *at) != NULL);
    if (brackets)
      continue;
    depth += (*at == '<') - (*at == '>');
    if (*at == '<' && depth == 1) {
      g_ptr_array_set_size(arguments, 0);
      start = at + 1;
    } else if ((*at == '>' && !depth) || (*at == ',' && depth == 1)) {
      list_add(arguments, str_take(g_strstrip(g_strndup(start, at - start))));
      start = at + 1;
    }
  }
  return arguments;
}

Str key_of_place(Parse *parse, CXCursor cursor) {
  CXFile file = NULL;
  unsigned offset = 0;
  size_t size = 0;
  clang_getFileLocation(clang_getCursorLocation(cursor), &file, NULL, NULL, &offset);
  if (!map_has(parse->digests, file)) {
    const char *bytes = file ? clang_getFileContents(parse->unit, file, &size) : NULL;
    g_autofree char *digest =
        g_compute_checksum_for_data(G_CHECKSUM_SHA1, (const guchar *)bytes, bytes ? size : 0);
    map_set(parse->digests, file, str_n(digest, 16));
  }
  return str_f("@%s:%u", (Str)map_get(parse->digests, file), offset);
}

/* Clang prints a lambda with the path by which its file happened to be opened. */
static Str without_paths(Str text) {
  g_autoptr(GRegex) place = g_regex_new(" at .*?:[0-9]+:[0-9]+\\)", G_REGEX_RAW, 0, NULL);
  return str_take(g_regex_replace_literal(place, text, -1, 0, ")", 0, NULL));
}

/* DPC++ writes a name's numbers without their types, so K<2> and K<2u> are one name to it. */
static Str value_key(Str printed, KeyMode mode) {
  size_t digits = strspn(printed, "-" G_CSET_DIGITS);
  return digits && mode == KEY_NAME ? str_n(printed, digits) : without_paths(printed);
}

static Str class_arguments(Parse *parse, CXType type, KeyMode mode) {
  int count = clang_Type_getNumTemplateArguments(type);
  if (count < 0)
    return "";
  List *printed = key_arguments(type), *keys = list_new();
  for (guint i = 0; i < (guint)count && (mode != KEY_SHOWN || i < printed->len); i++) {
    CXType argument = clang_Type_getTemplateArgumentAsType(type, i);
    if (argument.kind != CXType_Invalid)
      list_add(keys, key_of_type(parse, argument, mode));
    else /* What clang leaves out is a default, and so the same everywhere. */
      list_add(keys, i < printed->len ? value_key(printed->pdata[i], mode) : "");
  }
  return str_f("<%s>", list_join(keys, ", "));
}

static Str parameters(Parse *parse, CXType function, KeyMode mode) {
  List *keys = list_new();
  for (int i = 0; i < clang_getNumArgTypes(function); i++)
    list_add(keys, key_of_type(parse, clang_getArgType(function, i), mode));
  return str_f("(%s)", list_join(keys, ", "));
}

/* What clang prints between the angle brackets after the function's name. */
static Str printed_arguments(CXCursor function) {
  Str text = without_paths(cursor_declaration(function)),
      name = str_f("%s<", cursor_name(function));
  const char *start = strstr(text, name), *end = start ? strstr(start, ">(") : NULL;
  return end ? str_n(start + strlen(name), end - start - strlen(name)) : "...";
}

static Str function_arguments(Parse *parse, CXCursor function, KeyMode mode) {
  CXCursor free = cursor_as_free_function(function);
  int count = clang_Cursor_getNumTemplateArguments(free);
  List *keys = list_new();
  bool all_types = true;
  for (int i = 0; i < count; i++)
    if (clang_Cursor_getTemplateArgumentKind(free, i) == CXTemplateArgumentKind_Type)
      list_add(keys, key_of_type(parse, clang_Cursor_getTemplateArgumentType(free, i), mode));
    else
      all_types = false;
  if (!all_types && mode == KEY_SHOWN)
    return str_f("<%s>", printed_arguments(function));
  if (!all_types)
    list_add(keys, printed_arguments(function));
  return count < 0 ? "" : str_f("<%s>", list_join(keys, ", "));
}

static Str call_signature(CXCursor lambda) {
  List *keys = list_new();
  EACH (const CXCursor *, child, cursor_children(lambda))
    if (child->kind == CXCursor_ParmDecl)
      list_add(keys, type_spelling(clang_getCanonicalType(clang_getCursorType(*child))));
  return list_join(keys, ",");
}

/* A name counts the lambdas of one signature in the function, as the ABI does. A kernel counts
   those at one place, since a macro can put several there. */
static guint lambda_number(Parse *parse, CXCursor closure, KeyMode mode) {
  CXCursor function = cursor_outermost_function(cursor_parent(closure)),
           owner = cursor_parent(closure);
  if (cursor_is_null(function))
    return 0;
  List *lambdas = cursor_descendants(
      cursor_is_function(owner) && cursor_is_instantiated(owner) ? owner : function,
      CXCursor_LambdaExpr);
  List *marks = list_new(), *seen = list_new();
  EACH (const CXCursor *, lambda, lambdas) {
    CXCursor each = clang_getTypeDeclaration(clang_getCursorType(*lambda));
    if (!clang_equalCursors(cursor_parent(each), owner) || !list_add_once(seen, each.data[0]))
      continue;
    Str mark = mode == KEY_NAME ? call_signature(*lambda) : key_of_place(parse, each);
    if (!clang_equalCursors(each, closure)) {
      list_add(marks, mark);
      continue;
    }
    guint number = 0;
    EACH (Str, earlier, marks)
      number += earlier == mark;
    return mode == KEY_NAME ? number ^ g_str_hash(mark) << 8 : number;
  }
  return 0;
}

static Str own_part(Parse *parse, CXCursor cursor, KeyMode mode) {
  if (cursor.kind == CXCursor_Namespace)
    return *cursor_name(cursor) && !clang_Cursor_isAnonymous(cursor) ? cursor_name(cursor)
                                                                     : "(anonymous)";
  if (cursor_is_lambda(cursor))
    return mode == KEY_SHOWN ? "(lambda)"
                             : str_f("(lambda %u)%s", lambda_number(parse, cursor, mode),
                                     mode == KEY_KERNEL ? key_of_place(parse, cursor) : "");
  if (cursor_is_function(cursor)) {
    Str name = str_f("%s%s", cursor_name(cursor), function_arguments(parse, cursor, mode));
    if (mode == KEY_SHOWN)
      return name;
    return str_f("%s%s%s%s", clang_Cursor_getStorageClass(cursor) == CX_SC_Static ? "static " : "",
                 name, parameters(parse, clang_getCursorType(cursor), mode),
                 clang_CXXMethod_isConst(cursor) ? " const" : "");
  }
  Str name = clang_Cursor_isAnonymous(cursor) ? "(unnamed)" : cursor_name(cursor);
  return cursor_is_record(cursor)
             ? str_f("%s%s", name, class_arguments(parse, clang_getCursorType(cursor), mode))
             : name;
}

Str key_of_declaration(Parse *parse, CXCursor cursor, KeyMode mode) {
  Str part = own_part(parse, cursor, mode);
  CXCursor scope =
      cursor_is_declared_at_call(cursor) ? cursor_nearest_namespace(cursor) : cursor_parent(cursor);
  while (mode == KEY_SHOWN && clang_Cursor_isInlineNamespace(scope))
    scope = cursor_parent(scope);
  if (!clang_isDeclaration(scope.kind) || (mode == KEY_SHOWN && cursor_is_lambda(cursor)))
    return str(part);
  return str_f("%s::%s", key_of_declaration(parse, scope, mode), part);
}

Str key_of_type(Parse *parse, CXType type, KeyMode mode) {
  type = clang_getCanonicalType(type);
  Str qualifiers = str_f("%s%s", clang_isConstQualifiedType(type) ? "const " : "",
                         clang_isVolatileQualifiedType(type) ? "volatile " : "");
  CXCursor pointee = clang_getTypeDeclaration(clang_getPointeeType(type));
  switch (type.kind) {
  case CXType_Record:
  case CXType_Enum:
    return str_f("%s%s", qualifiers,
                 key_of_declaration(parse, clang_getTypeDeclaration(type), mode));
  case CXType_Pointer:
    if (mode == KEY_NAME && cursor_is_local_class(pointee)) {
      CXCursor scope = cursor_nearest_namespace(pointee);
      return str_f("%s%s *%s",
                   scope.kind == CXCursor_Namespace
                       ? str_f("%s::", key_of_declaration(parse, scope, mode))
                       : "",
                   cursor_name(pointee), qualifiers);
    }
    return str_f("%s *%s", key_of_type(parse, clang_getPointeeType(type), mode), qualifiers);
  case CXType_LValueReference:
    return str_f("%s &", key_of_type(parse, clang_getPointeeType(type), mode));
  case CXType_RValueReference:
    return str_f("%s &&", key_of_type(parse, clang_getPointeeType(type), mode));
  case CXType_ConstantArray:
    return str_f("%s%s[%lld]", qualifiers,
                 key_of_type(parse, clang_getArrayElementType(type), mode),
                 clang_getArraySize(type));
  case CXType_FunctionProto:
    return str_f("%s%s", key_of_type(parse, clang_getResultType(type), mode),
                 parameters(parse, type, mode));
  default:
    return without_paths(type_spelling(type));
  }
}
