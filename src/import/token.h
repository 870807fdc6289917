// A word of a text file: its value as a number, and how a message shows it.
#ifndef LOPE_IMPORT_TOKEN_H
#define LOPE_IMPORT_TOKEN_H

#include "lope.h"

typedef struct token {
  const char *start;
  size_t length;
} token;

bool token_is(token word, const char *text);

// Reads the whole word as a finite decimal number, correctly rounded whatever the process's locale.
// `point` is its decimal separator.
bool token_number(token word, char point, double *number);

// The value of a hexadecimal digit, or -1.
int token_hex_digit(char digit);

// In place. It passes over blanks, and is false at anything else that is no digit.
bool token_decode_base64(unsigned char *bytes, size_t *size);

// The start of the word, with a question mark for each byte that is not printable ASCII.
typedef struct token_excerpt {
  char text[48];
} token_excerpt;

token_excerpt token_show(token word);

#endif
