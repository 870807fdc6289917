// Runs a chooser: the first row whose cells all match wins.
#include <string.h>

#include "character/character.h"

typedef struct question {
  const actor *a;
  const lope_field *inputs;
  int input_count;
  choice *result;
  text *why;
  size_t start;
} question;

const lope_value *choose_field(const lope_field *fields, int count, const char *name) {
  for (int i = 0; i < count; i++)
    if (fields[i].name[0] == name[0] && strcmp(fields[i].name, name) == 0) return &fields[i].value;
  return NULL;
}

static bool equal(const lope_value *wanted, const lope_value *input) {
  if (!input || input->type == LOPE_NIL) return wanted->type == LOPE_BOOLEAN && !wanted->boolean;
  if (wanted->type != input->type) return false;
  switch (wanted->type) {
  case LOPE_BOOLEAN: return wanted->boolean == input->boolean;
  case LOPE_NUMBER: return wanted->number == input->number;
  case LOPE_STRING: return strcmp(wanted->string, input->string) == 0;
  default: return point_length(point_sub(wanted->vector, input->vector)) == 0;
  }
}

static bool is_listed(const ruleset_cell *cell, const lope_value *input) {
  for (int i = 0; i < cell->value_count; i++)
    if (equal(&cell->values[i], input)) return true;
  return false;
}

static bool cell_matches(const question *q, const ruleset_cell *cell) {
  if (cell->kind == RULESET_CELL_TAGS) return actor_matches(q->a, &cell->tags);
  const lope_value *input = choose_field(q->inputs, q->input_count, cell->column);
  if (cell->kind == RULESET_CELL_RANGE)
    return input && input->type == LOPE_NUMBER && input->number >= cell->low && input->number <= cell->high;
  if (is_listed(cell, input)) return true;
  // A column that is given several times matches by any of its values.
  for (int i = q->input_count - 1; input && &q->inputs[i].value != input; i--)
    if (choose_field(&q->inputs[i], 1, cell->column) && is_listed(cell, &q->inputs[i].value)) return true;
  return false;
}

static void explain_cell(const question *q, const ruleset_cell *cell) {
  text *why = q->why;
  if (cell->kind == RULESET_CELL_TAGS) {
    text_add(why, "%s: ", cell->column);
    explain_condition(q->a, &cell->tags, why, why->length);
    return;
  }
  text_add(why, "%s is ", cell->column);
  explain_value(why, choose_field(q->inputs, q->input_count, cell->column));
  text_add(why, ", not ");
  if (cell->kind == RULESET_CELL_ONE_OF) {
    for (int i = 0; i < cell->value_count; i++) {
      if (i > 0) text_add(why, " or ");
      explain_value(why, &cell->values[i]);
    }
  } else if (isinf(cell->low)) {
    text_add(why, "at most %g", cell->high);
  } else if (isinf(cell->high)) {
    text_add(why, "at least %g", cell->low);
  } else {
    text_add(why, "%g to %g", cell->low, cell->high);
  }
}

static void start_line(const question *q, const ruleset_row *row, int depth) {
  if (q->why) text_add(q->why, "%s%*s%s: ", q->why->length > q->start ? "\n" : "", 2 * depth, "", row->name);
}

static bool row_matches(const question *q, const ruleset_row *row, int depth) {
  for (int i = 0; i < row->cell_count; i++) {
    if (cell_matches(q, &row->cells[i])) continue;
    start_line(q, row, depth);
    if (q->why) explain_cell(q, &row->cells[i]);
    return false;
  }
  return true;
}

// Inner rows come first, and their outputs stand.
static void take_outputs(choice *result, const ruleset_row *row) {
  int inner = result->output_count;
  if (!result->row) result->row = row->name;
  for (int i = 0; i < row->output_count && result->output_count < RULESET_MAX_OUTPUTS; i++)
    if (!choose_field(result->outputs, inner, row->outputs[i].name))
      result->outputs[result->output_count++] = row->outputs[i];
}

static bool search(const question *q, int index, int depth) {
  const ruleset_chooser *chooser = &q->a->rules->choosers[index];
  for (int i = 0; i < chooser->row_count; i++) {
    const ruleset_row *row = &chooser->rows[i];
    if (!row_matches(q, row, depth)) continue;
    start_line(q, row, depth);
    text_add(q->why, "matches");
    if (row->nested != NAMES_NONE) {
      text_add(q->why, ", if a row of %s does", ruleset_name(q->a->rules, RULESET_CHOOSER, row->nested));
      if (depth >= RULESET_MAX_NESTING || !search(q, row->nested, depth + 1)) continue;
    }
    take_outputs(q->result, row);
    return true;
  }
  return false;
}

bool choose_row(const actor *a, int chooser, const lope_field *inputs, int input_count, choice *result, text *why) {
  result->row = NULL;
  result->output_count = 0;
  return search(&(question){a, inputs, input_count, result, why, why ? why->length : 0}, chooser, 0);
}

const char *choose_output_name(const choice *chosen, const char *output) {
  const lope_value *value = choose_field(chosen->outputs, chosen->output_count, output);
  return value && value->type == LOPE_STRING ? value->string : NULL;
}
