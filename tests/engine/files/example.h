#pragma once

#include "sandbox.h"

#define A_TO_B "{'name': 'v', 'method': 'manual', 'rules': [{'value': 'a', 'replace': 'B'}]}"
#define V_RULE(rule, more) "{'name': 'v', 'method': 'manual', 'rules': [" rule "]" more "}"
#define A_TO(value, more) V_RULE ("{'value': 'a', 'replace': '" value "'}", more)

/* A data file, the keys of a project, and what comes of them. */
typedef struct
{
  const char *name;
  const char *data;
  const char *result; /* NULL where the run fails */
  const char *says;   /* in the error, or else in a warning; NULL for no warning at all */
  const char *read, *fields, *write;
} Example;

/* @len is that of its data. */
void try_example (const Example *example, gsize len, gsize block_size);

/* Each is a test, with large blocks and with the smallest. */
void add_examples (const char *prefix, const Example *examples, guint n);
