// Walking a spec into XML. It does not recurse: trees can be deep.
#include "write/write.h"

#include <string.h>

#include "base/file.h"
#include "base/path.h"
#include "spec/value.h"
#include "write/writer.h"

// MuJoCo's XML parser gives up beyond this many nested elements.
enum { MUJOCO_NESTING = 498 };

static bool uses_folder(const mdl_spec *spec, mdl_folder folder) {
  const mdl_element *top = &spec->root->base;
  for (const mdl_element *element = top; element; element = mdl_element_next(element, top)) {
    const mdl_tag *tag = element->tag;
    for (size_t i = 0; tag->has_files && i < tag->attr_count; i++) {
      const mdl_attr *attr = tag->attrs[i];
      const char *const *file = attr->folder == folder ? mdl_values_of(element, attr).items : NULL;
      if (file && *file && !mdl_path_is_absolute(*file)) {
        return true;
      }
    }
  }
  return false;
}

// MuJoCo takes `..` as text, but the system goes up from where a link leads. A way that climbs out
// of a linked folder would hold only for one spelling of the saved file's path.
static bool holds_through_links(const mdl_context *context, mdl_arena *arena, const char *output,
                                const char *way, const char *target) {
  const char *walked = mdl_arena_join(arena, output, "/", way);
  const char *reached = walked ? mdl_file_identity(context, arena, walked) : NULL;
  const char *wanted = mdl_file_identity(context, arena, target);
  return context->options->files || (reached && wanted && strcmp(reached, wanted) == 0);
}

// Only the folder changes, since the binary stores the paths below it. One that no file lies under
// stays as it is.
static bool rebase(const mdl_context *context, const mdl_spec *spec, mdl_arena *arena,
                   const char *output, mdl_folder folder, const char **setting) {
  if (strcmp(output, spec->folder) == 0 || (*setting && mdl_path_is_absolute(*setting)) ||
      !uses_folder(spec, folder)) {
    return true;
  }
  char *target = mdl_spec_path(spec, arena, folder, "");
  char *way = target ? mdl_path_relative(arena, output, target) : NULL;
  way = !way || holds_through_links(context, arena, output, way, target) ? way : target;
  if (way && strchr(way, '\\')) {
    mdl_report(context->diags, MDL_E_UNSAVABLE, (mdl_loc){0},
               "the way to the assets, '%s', has a backslash, which MJCF reads as a slash", way);
    mdl_hint(context->diags, "save beside the model, or use 'modelc bundle'");
    return false;
  }
  if (way && *way && way[1] && !*mdl_path_name(way)) {
    way[strlen(way) - 1] = '\0';
  }
  *setting = way && *way ? way : NULL;
  return way && !context->heap->fault;
}

// What the release that is written for fills in where no class does.
static const mdl_element *built_in(const mdl_writer *writer, const mdl_tag *tag) {
  return mdl_record_defaults(tag->record, mdl_release_of(writer->context));
}

static bool write_class_defaults(mdl_writer *writer, const mdl_class *written) {
  const mdl_class *base = mdl_class_parent(written);
  const mdl_tag *class_tag = written->base.tag;
  uint64_t kinds = 0;
  bool ok = true;
  for (size_t i = 0; i < class_tag->child_count; i++) {
    const mdl_tag *tag = class_tag->children[i].tag;
    const uint64_t kind = UINT64_C(1) << tag->defaults_for;
    const mdl_element *inherited = base ? mdl_defaults_for(base, tag) : built_in(writer, tag);
    if (tag->defaults_for && !(kinds & kind) && mdl_defaults_for(written, tag) != inherited) {
      ok &= mdl_write_start(writer, tag, mdl_defaults_for(written, tag), inherited);
      mdl_xml_close_or_drop(&writer->printer);
    }
    kinds |= kind;
  }
  return ok;
}

// One <size> cannot hold `memory` beside the older `njmax` or `nstack`, but two can.
static bool open_size(mdl_writer *writer, const mdl_size *size) {
  const mdl_tag *tag = size->base.tag;
  const mdl_size *unset = (const mdl_size *)mdl_element_defaults(&size->base);
  mdl_size rest = *size;
  if (size->memory != unset->memory &&
      (size->njmax != unset->njmax || size->nstack != unset->nstack)) {
    mdl_size memory = *unset;
    memory.base = size->base;
    memory.memory = size->memory;
    rest.memory = unset->memory;
    if (!mdl_write_start(writer, tag, &memory.base, &unset->base)) {
      return false;
    }
    mdl_xml_close(&writer->printer);
  }
  return mdl_write_start(writer, tag, &rest.base, &unset->base);
}

static bool open_element(mdl_writer *writer, const mdl_element *element) {
  if (mdl_is(element, MDL_TAG_SIZE)) {
    return open_size(writer, (const mdl_size *)element);
  }
  bool ok = mdl_write_start(
      writer, element->tag, element,
      element->tag->classed ? mdl_element_defaults(element) : built_in(writer, element->tag));
  if (!element->parent && writer->spec->comment) {
    mdl_xml_comment(&writer->printer, writer->spec->comment);
  }
  if (mdl_is(element, MDL_TAG_DEFAULT)) {
    ok &= write_class_defaults(writer, (const mdl_class *)element);
  }
  return ok;
}

static void close_element(mdl_writer *writer, const mdl_element *element) {
  const mdl_element *parent = element->parent;
  if (parent && parent->tag->has_parts && mdl_tag_child(parent->tag, element->tag->name)->slot) {
    mdl_xml_close_or_drop(&writer->printer);
  } else {
    mdl_xml_close(&writer->printer);
  }
}

static bool write_tree(mdl_writer *writer, const mdl_settings *settings) {
  const mdl_root *root = writer->spec->root;
  bool ok = true;
  bool warned = false;
  size_t depth = 1;
  for (const mdl_element *element = &root->base; element;) {
    ok &= open_element(writer, element == &root->compiler->base ? &settings->base : element);
    if (!mdl_within_limit(writer->context, element->loc, depth, "nested elements",
                          writer->context->options->max_depth, "max_depth")) {
      return false;  // the file could not be read again
    }
    if (depth > MUJOCO_NESTING && !warned) {
      warned =
          mdl_report_at(writer->context, element, NULL, MDL_W_SURPRISE,
                        "the saved file nests more than %d elements, which MuJoCo cannot read; "
                        "modelc can, and MuJoCo opens the binary",
                        MUJOCO_NESTING);
    }
    if (element->first_child) {
      element = element->first_child;
      depth++;
      continue;
    }
    close_element(writer, element);
    while (!element->next && element->parent) {
      element = element->parent;
      depth--;
      close_element(writer, element);
    }
    element = element->next;
  }
  return ok;
}

bool mdl_write(const mdl_context *context, const mdl_spec *spec, const char *folder,
               mdl_buffer *out) {
  mdl_arena arena = {.heap = context->heap};
  mdl_writer writer = {context, spec, {.out = out}, {.heap = context->heap}};
  mdl_settings settings = *spec->root->compiler;
  const bool ok =
      rebase(context, spec, &arena, folder, MDL_FOLDER_MESHDIR, &settings.meshdir) &&
      rebase(context, spec, &arena, folder, MDL_FOLDER_TEXTUREDIR, &settings.texturedir) &&
      write_tree(&writer, &settings) && !writer.scratch.failed && !out->failed;
  mdl_xml_printer_free(&writer.printer);
  mdl_buffer_free(&writer.scratch);
  mdl_arena_free(&arena);
  mdl_stage_ended(context, "write");
  return ok;
}
