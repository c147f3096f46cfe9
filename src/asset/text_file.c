// Byte-order marks and padding.
#include "asset/text_file.h"

#include <iconv.h>
#include <stdint.h>
#include <string.h>

enum { CONTROL_Z = 0x1a };  // ends a text file under DOS

static bool starts_with(const mdl_text_file *file, const char *mark) {
  return file->size >= strlen(mark) && memcmp(file->text, mark, strlen(mark)) == 0;
}

static bool convert_utf16(mdl_text_file *file) {
  size_t room = file->size / 2 * 3;
  char *out = mdl_buffer_reserve(&file->converted, room);
  iconv_t converter = out ? iconv_open("UTF-8", "UTF-16") : NULL;
  if (out && (intptr_t)converter != -1) {
    char *in = (char *)file->text;
    (void)iconv(converter, &in, &file->size, &out, &room);
    (void)iconv_close(converter);
    file->text = file->converted.data;
    file->size = (size_t)(out - file->text);
  }
  return out != NULL;
}

bool mdl_text_file_of(mdl_heap *heap, const char *bytes, size_t size, mdl_text_file *file) {
  static const char utf8_mark[] = "\xef\xbb\xbf";
  *file = (mdl_text_file){.text = bytes, .size = size, .converted.heap = heap};
  if ((starts_with(file, "\xff\xfe") || starts_with(file, "\xfe\xff")) && !convert_utf16(file)) {
    return false;
  }
  while (starts_with(file, utf8_mark)) {
    file->text += strlen(utf8_mark);
    file->size -= strlen(utf8_mark);
  }
  while (file->size && (!file->text[file->size - 1] || file->text[file->size - 1] == CONTROL_Z)) {
    file->size--;
    file->padding++;
  }
  return true;
}
