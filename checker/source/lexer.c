#include "checker/source/lexer.h"

#include "checker/base/path.h"

enum { RAW_DELIMITER_LIMIT = 16 };

static bool is_word_byte(char c) { return g_ascii_isalnum(c) || c == '_' || c == '$' || c & 0x80; }

static bool is_line_end(char c) { return c == '\n' || c == '\r'; }

bool lexer_is_identifier(const char *text) {
  const char *at = text;
  while (g_ascii_isalnum(*at) || *at == '_')
    at++;
  return !*at && at != text && !g_ascii_isdigit(*text);
}

Lexer lexer_new(const char *text) {
  return (Lexer){
      .text = text, .at = text + text_mark_length(text), .line = 1, .line_is_blank = true};
}

/* Moves over one byte, or over both of a CRLF. */
static void advance(Lexer *lexer) {
  char c = *lexer->at++;
  if (c == '\r' && *lexer->at == '\n')
    lexer->at++;
  lexer->line += is_line_end(c);
}

static bool skip_continuation(Lexer *lexer) {
  if (*lexer->at != '\\')
    return false;
  const char *after = lexer->at + 1 + strspn(lexer->at + 1, " \t");
  if (!is_line_end(*after))
    return false;
  lexer->at = after;
  advance(lexer);
  return true;
}

static void skip_space(Lexer *lexer) {
  for (;;) {
    char c = *lexer->at;
    if (c == ' ' || c == '\t' || c == '\f' || c == '\v') {
      lexer->at++;
    } else if (is_line_end(c) && !lexer->in_directive) {
      advance(lexer);
      lexer->line_is_blank = true;
    } else if (!skip_continuation(lexer)) {
      return;
    }
  }
}

static void skip_through(Lexer *lexer, const char *closer) {
  const char *found = strstr(lexer->at, closer);
  const char *end = found ? found + strlen(closer) : lexer->at + strlen(lexer->at);
  for (; lexer->at < end; lexer->at++)
    lexer->line += *lexer->at == '\n' || (*lexer->at == '\r' && lexer->at[1] != '\n');
}

static void skip_line_comment(Lexer *lexer) {
  while (*(lexer->at += strcspn(lexer->at, "\\\r\n")) == '\\')
    if (!skip_continuation(lexer))
      lexer->at++;
}

/* An unclosed quote, as in prose under #if 0, ends with its line. */
static void skip_quoted(Lexer *lexer) {
  char quote = *lexer->at++;
  while (*lexer->at && *lexer->at != quote && !is_line_end(*lexer->at))
    if (!skip_continuation(lexer))
      lexer->at += *lexer->at == '\\' && lexer->at[1] ? 2 : 1;
  lexer->at += *lexer->at == quote;
}

static bool skip_raw_string(Lexer *lexer, const char *word) {
  if (*lexer->at != '"' || !str_in(str_n(word, lexer->at - word), "R u8R uR UR LR"))
    return false;
  size_t length = strcspn(lexer->at + 1, "( \t\r\n\\)");
  if (length > RAW_DELIMITER_LIMIT || lexer->at[length + 1] != '(')
    return false;
  g_autofree char *closer = g_strdup_printf(")%.*s\"", (int)length, lexer->at + 1);
  skip_through(lexer, closer);
  return true;
}

static void skip_number(Lexer *lexer) {
  for (lexer->at++;; lexer->at++) {
    char c = *lexer->at;
    bool sign = (c == '+' || c == '-') && strchr("eEpP", lexer->at[-1]);
    if (!is_word_byte(c) && c != '.' && !sign && !(c == '\'' && is_word_byte(lexer->at[1])))
      return;
  }
}

static size_t punctuation_length(const char *at) {
  if (at[0] == '<' && ((at[1] == '<' && at[2] == '<') || (at[1] == '=' && at[2] == '>')))
    return 3;
  bool doubled = at[0] == at[1] && strchr(":#&|", at[0]);
  return doubled || (at[1] == '=' && strchr("=!<>", at[0])) || (at[0] == '-' && at[1] == '>') ? 2
                                                                                              : 1;
}

static TokenKind scan(Lexer *lexer) {
  const char *start = lexer->at;
  if (!*start || is_line_end(*start)) {
    TokenKind kind = lexer->in_directive ? TOKEN_DIRECTIVE_END : TOKEN_END;
    lexer->in_directive = false;
    return kind;
  }
  if (start[0] == '/' && (start[1] == '/' || start[1] == '*')) {
    lexer->at += 2;
    if (start[1] == '/')
      skip_line_comment(lexer);
    else
      skip_through(lexer, "*/");
    return TOKEN_COMMENT;
  }
  bool first_on_line = lexer->line_is_blank;
  lexer->line_is_blank = false;
  if (*start == '#' && first_on_line) {
    lexer->at++;
    lexer->in_directive = true;
    return TOKEN_DIRECTIVE;
  }
  if (g_ascii_isdigit(*start)) {
    skip_number(lexer);
    return TOKEN_NUMBER;
  }
  if (is_word_byte(*start)) {
    while (is_word_byte(*lexer->at))
      lexer->at++;
    return skip_raw_string(lexer, start) ? TOKEN_LITERAL : TOKEN_WORD;
  }
  if (*start == '"' || *start == '\'') {
    skip_quoted(lexer);
    return TOKEN_LITERAL;
  }
  lexer->at += punctuation_length(start);
  return TOKEN_PUNCTUATION;
}

Token lexer_next(Lexer *lexer) {
  skip_space(lexer);
  Token token = {.offset = lexer->at - lexer->text, .line = lexer->line};
  token.kind = scan(lexer);
  token.length = lexer->at - lexer->text - token.offset;
  return token;
}

Token lexer_header_name(Lexer *lexer) {
  skip_space(lexer);
  const char *start = lexer->at;
  if (*start != '<' && *start != '"')
    return (Token){.kind = TOKEN_END};
  size_t length = 1 + strcspn(start + 1, *start == '<' ? ">\r\n" : "\"\r\n");
  if (!start[length] || is_line_end(start[length]))
    return (Token){.kind = TOKEN_END};
  lexer->at += length + 1;
  return (Token){.kind = TOKEN_LITERAL,
                 .offset = start - lexer->text,
                 .length = length + 1,
                 .line = lexer->line};
}
