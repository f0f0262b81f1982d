#include "checker/project/toolchain/stand_ins.h"

#include "checker/base/path.h"
#include "checker/project/toolchain/vendors.h"
#include "checker/source/text.h"

static const struct {
  const char *name, *header, *macros;
} stand_ins[] = {
    {"windows", "windows.h",
     "min(a,b) (((a) < (b)) ? (a) : (b));max(a,b) (((a) > (b)) ? (a) : (b));near;far;pascal "
     "__stdcall;cdecl;small char;interface struct;"
     "IN;OUT;OPTIONAL;NEAR near;FAR far;CONST const;VOID void;CALLBACK __stdcall;PURE = 0;THIS "
     "void;STRICT 1;TRUE 1;FALSE 0;"
     "ERROR 0;NO_ERROR 0L;DELETE (0x00010000L);IGNORE 0;INFINITE 0xFFFFFFFF;ABSOLUTE 1;RELATIVE "
     "2;TRANSPARENT 1;OPAQUE 2;"
     "ALTERNATE 1;WINDING 2;DIFFERENCE 11;SYNCHRONIZE (0x00100000L);MAX_PATH 260;ERROR_SUCCESS "
     "0L;ERROR_TIMEOUT 1460L;"
     "ERROR_NOT_FOUND 1168L;ERROR_INVALID_HANDLE 6L;WAIT_TIMEOUT 258L;WAIT_FAILED "
     "((DWORD)0xFFFFFFFF);S_OK ((HRESULT)0L);"
     "FAILED(hr) (((HRESULT)(hr)) < 0);SUCCEEDED(hr) (((HRESULT)(hr)) >= 0);RGB(r,g,b) "
     "((COLORREF)((r) | (g) << 8 | (b) << 16));"
     "TEXT(quote) __TEXT(quote);Yield();GetCurrentTime() GetTickCount()"},
    {"x11", "X11/Xlib.h",
     "None 0L;Bool int;Status int;True 1;False 0;Success 0;Always 2;Above 0;Below 1;Opposite "
     "4;Complex 0;Nonconvex 1;Convex 2;"
     "Unsorted 0;CurrentTime 0L;KeyPress 2;KeyRelease 3;ButtonPress 4;ButtonRelease 5;FocusIn "
     "9;FocusOut 10;Expose 12;"
     "BadRequest 1;BadValue 2;BadMatch 8;BadAccess 10;BadAlloc 11;BadName 15;BadLength "
     "16;InputOutput 1;InputOnly 2;"
     "GrayScale 1;TrueColor 4;CursorShape 0;FontChange 255;DestroyAll 0;Button1 1;Button2 "
     "2;Button3 3;ControlMask (1<<2);ShiftMask (1<<0)"},
};

/* A platform's own standard library is written to bear its macros, and this one is not. */
static void include_standard_headers(const Project *project, GString *text) {
  Map *names = map_new();
  EACH (Str, path, map_keys(project->macros->files))
    EACH (const Directive *, include, text_get(path)->directives)
      if (include->kind == DIRECTIVE_INCLUDE && vendor_is_standard_header(include->name))
        map_add(names, include->name);
  g_string_append(text, "#ifdef __cplusplus\n");
  EACH (Str, name, map_keys(names))
    g_string_append_printf(text, "#include <%s>\n", name);
  g_string_append(text, "#endif\n");
}

Str stand_in_provide(const Project *project, Str name) {
  for (size_t i = 0; i < G_N_ELEMENTS(stand_ins); i++) {
    if (!str_in(name, stand_ins[i].name))
      continue;
    g_autoptr(GString) text = g_string_new("#pragma once\n#pragma GCC system_header\n");
    include_standard_headers(project, text);
    EACH (Str, macro, list_split(stand_ins[i].macros, ";")) {
      Str defined = str_n(macro, strcspn(macro, " ("));
      /* The real headers yield to an earlier definition of these. */
      bool yields =
          str_in(defined, "min max TRUE FALSE IN OUT OPTIONAL CONST VOID STRICT NEAR FAR");
      g_string_append_printf(text, "%s#define %s\n%s", yields ? str_f("#ifndef %s\n", defined) : "",
                             macro, yields ? "#endif\n" : "");
    }
    Str path = path_join(BUILT_IN_FOLDER, stand_ins[i].header);
    text_provide(path, str(text->str));
    return path;
  }
  return NULL;
}
