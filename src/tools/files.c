/* SPDX-License-Identifier: MIT */

#include "files.h"

#include <ctype.h>
#include <errno.h>
#include <fts.h>
#include <iconv.h>
#include <limits.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "util/os_file.h"

#include "cli.h"

static char *
from_utf16(void *mem, char *bytes, size_t size)
{
   size_t room = size * 2;
   char *text = rzalloc_size(mem, room + 1), *out = text;
   iconv_t converter = iconv_open("UTF-8", "UTF-16");

   iconv(converter, &bytes, &size, &out, &room);
   iconv_close(converter);
   return text;
}

static void
unify_line_ends(char *text)
{
   char *out = strchr(text, '\r');

   if (!out)
      return;
   for (const char *in = out; *in; in++) {
      if (in[0] != '\r')
         *out++ = *in;
      else if (in[1] != '\n' && !skip_prefix(in, "\r\r\n"))
         *out++ = '\n';
   }
   *out = '\0';
}

char *
try_read_text(void *mem, const char *path)
{
   size_t size;
   char *bytes = os_read_file(path, &size), *text = NULL;

   if (!bytes)
      return NULL;
   if (skip_prefix(bytes, "\xff\xfe") || skip_prefix(bytes, "\xfe\xff"))
      text = from_utf16(mem, bytes, size);
   else if (strlen(bytes) == size)
      text = ralloc_strdup(mem, bytes + (skip_prefix(bytes, "\xef\xbb\xbf") ? 3 : 0));
   free(bytes);

   if (text)
      unify_line_ends(text);
   else
      errno = EILSEQ;
   return text;
}

const char *
why_unreadable(int error)
{
   return error == EILSEQ ? "it holds a NUL byte, so it is not text" : strerror(error);
}

char *
read_text(void *mem, const char *path)
{
   char *text = try_read_text(mem, path);

   if (!text)
      die("cannot read %s: %s", path, why_unreadable(errno));
   return text;
}

char *
trim(char *text)
{
   while (isspace((unsigned char)*text))
      text++;
   for (char *end = text + strlen(text); end > text && isspace((unsigned char)end[-1]); end--)
      end[-1] = '\0';
   return text;
}

char *
next_line(char **cursor)
{
   return *cursor && **cursor ? trim(strsep(cursor, "\n")) : NULL;
}

const char *
skip_prefix(const char *text, const char *prefix)
{
   const size_t length = strlen(prefix);

   return strncmp(text, prefix, length) ? NULL : text + length;
}

bool
has_suffix(const char *text, const char *suffix)
{
   const size_t length = strlen(text), tail = strlen(suffix);

   return length >= tail && !strcasecmp(text + length - tail, suffix);
}

static int
compare_entries(const FTSENT **a, const FTSENT **b)
{
   return strcmp((*a)->fts_name, (*b)->fts_name);
}

void
find_shader_tests(void *mem, const char *path, struct util_dynarray *paths)
{
   char *roots[] = {(char *)path, NULL};
   FTS *tree = fts_open(roots, FTS_LOGICAL | FTS_NOCHDIR, compare_entries);
   const unsigned size_before = paths->size;

   if (!tree)
      die("cannot read %s: %s", path, strerror(errno));
   for (FTSENT *entry; (entry = fts_read(tree));) {
      if (entry->fts_info == FTS_DNR || entry->fts_info == FTS_ERR || entry->fts_info == FTS_NS)
         die("cannot read %s: %s", entry->fts_path, strerror(entry->fts_errno));
      if (entry->fts_info == FTS_F &&
          (entry->fts_level == FTS_ROOTLEVEL || has_suffix(entry->fts_name, ".shader_test")))
         util_dynarray_append(paths, char *, ralloc_strdup(mem, entry->fts_path));
   }
   fts_close(tree);
   if (paths->size == size_before)
      die("%s holds no .shader_test file", path);
}

void
make_folders(const char *path)
{
   const size_t length = strlen(path);

   for (size_t end = 1; end <= length; end++) {
      if (end < length && path[end] != '/')
         continue;

      char *folder = ralloc_strndup(NULL, path, end);
      if (mkdir(folder, 0777) && errno != EEXIST)
         die("cannot create %s: %s", folder, strerror(errno));
      ralloc_free(folder);
   }
}

FILE *
open_output(const char *path, const char *mode)
{
   FILE *file = path ? fopen(path, mode) : stdout;

   if (!file)
      die("cannot write %s: %s", path, strerror(errno));
   return file;
}

void
close_output(FILE *file, const char *path)
{
   if (fflush(file) || ferror(file) || (path && fclose(file)))
      die("cannot write %s: %s", path ? path : "the output", strerror(errno));
}

const char *
own_path(void)
{
   static char path[PATH_MAX];

   if (!path[0] && readlink("/proc/self/exe", path, sizeof(path) - 1) < 0)
      die("cannot find this program's folder: %s", strerror(errno));
   return path;
}

char *
runtime_path(void *mem, const char *name)
{
   const char *path = own_path();

   return ralloc_asprintf(mem, "%.*s/runtime%s%s", (int)(strrchr(path, '/') - path), path,
                          name[0] ? "/" : "", name);
}
