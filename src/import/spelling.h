// Finds a file whose path was written on a system that ignores letter case.
#ifndef LOPE_IMPORT_SPELLING_H
#define LOPE_IMPORT_SPELLING_H

#include "import/job.h"

// Where `path` is missing, gives it the letter case of the one file that matches it. `from` is the file that names it.
// False when several match. A host's reader cannot list folders, so under one the path stays as it is.
bool import_respell(import_job *job, const char *from, char *path);

#endif
