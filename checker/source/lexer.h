/* Splits C and C++ text into preprocessing tokens, without evaluating anything. */
#ifndef HDRCHECK_SOURCE_LEXER_H
#define HDRCHECK_SOURCE_LEXER_H

#include "checker/base/base.h"

typedef enum {
  TOKEN_END,
  TOKEN_WORD,
  TOKEN_NUMBER,
  TOKEN_LITERAL,
  TOKEN_PUNCTUATION,
  TOKEN_COMMENT,
  TOKEN_DIRECTIVE,     /* the # that opens one */
  TOKEN_DIRECTIVE_END, /* the line end that closes one */
} TokenKind;

typedef struct {
  TokenKind kind;
  guint offset, length, line;
  Str text; /* left NULL by the lexer */
} Token;

typedef struct {
  const char *text, *at;
  guint line;
  bool line_is_blank, in_directive;
} Lexer;

/* `text` ends at its first NUL. */
Lexer lexer_new(const char *text);
Token lexer_next(Lexer *lexer);
/* Reads <name> or "name" as one literal if that comes next; else returns TOKEN_END. */
Token lexer_header_name(Lexer *lexer);
bool lexer_is_identifier(const char *text);

#endif
