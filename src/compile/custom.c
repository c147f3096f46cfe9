// The application's own data: numerics, texts and tuples.
#include "compile/checks.h"
#include "compile/passes.h"

// The most that MuJoCo reads from XML.
enum { MAX_NUMERIC_SIZE = 500 };

// 0 after a mistake.
static int32_t numeric_size(const mdl_compiler *c, const mdl_numeric *numeric) {
  const int64_t given = (int64_t)numeric->data.count;
  const int64_t size = numeric->size ? *numeric->size : given;
  if (size < 1 || size > MAX_NUMERIC_SIZE) {
    mdl_report_at(c->context, &numeric->base,
                  numeric->size ? (const void *)&numeric->size : &numeric->data, MDL_E_WRONG_COUNT,
                  "a numeric holds from 1 to %d numbers, not %lld", MAX_NUMERIC_SIZE,
                  (long long)size);
    return 0;
  }
  if (given > size) {
    mdl_report_at(c->context, &numeric->base, &numeric->data, MDL_E_WRONG_COUNT,
                  "'data' has %zu numbers, but 'size' is %d", numeric->data.count, (int)size);
    return 0;
  }
  return (int32_t)size;
}

static void measure(const mdl_compiler *c) {
  mdl_model *m = c->model;
  for (size_t id = 0; id < mdl_count(c, MDL_OBJ_NUMERIC); id++) {
    m->numeric_adr[id] = (int32_t)m->nnumericdata;
    m->numeric_size[id] = numeric_size(c, mdl_at(c, MDL_OBJ_NUMERIC, id));
    m->nnumericdata += m->numeric_size[id];
  }
  for (size_t id = 0; id < mdl_count(c, MDL_OBJ_TEXT); id++) {
    const mdl_text *text = mdl_at(c, MDL_OBJ_TEXT, id);
    if (!text->data) {
      mdl_report_at(c->context, &text->base, &text->data, MDL_E_MISSING,
                    "the 'data' of a text cannot be empty");
    }
    const size_t size = text->data ? strlen(text->data) + 1 : 0;
    m->text_adr[id] = (int32_t)m->ntextdata;
    m->text_size[id] = (int32_t)size;
    m->ntextdata += (int64_t)size;
  }
  for (size_t id = 0; id < mdl_count(c, MDL_OBJ_TUPLE); id++) {
    const mdl_element *tuple = mdl_at(c, MDL_OBJ_TUPLE, id);
    if (!tuple->first_child) {
      mdl_report_at(c->context, tuple, NULL, MDL_E_MISSING, "%s needs at least one <element>",
                    mdl_describe(tuple).text);
    }
    for (const mdl_element *entry = tuple->first_child; entry; entry = entry->next) {
      m->tuple_size[id]++;
    }
    m->tuple_adr[id] = (int32_t)m->ntupledata;
    m->ntupledata += m->tuple_size[id];
  }
}

static void write_tuple(const mdl_compiler *c, const mdl_element *tuple, size_t address) {
  mdl_model *m = c->model;
  MDL_EACH_CHILD (const mdl_tuple_entry, entry, tuple, MDL_TAG_TUPLE_ENTRY) {
    m->tuple_objtype[address] = (int32_t)entry->objtype;
    m->tuple_objid[address] = mdl_resolve_id(c, &entry->base, entry->objtype, &entry->objname);
    m->tuple_objprm[address++] = entry->prm;
  }
}

bool mdl_compile_custom(mdl_compiler *c) {
  mdl_model *m = c->model;
  measure(c);
  if (c->spec->root->custom->first_child && !mdl_model_allocate(m)) {
    return false;
  }
  for (size_t id = 0; id < mdl_count(c, MDL_OBJ_NUMERIC); id++) {
    const mdl_reals data = ((const mdl_numeric *)mdl_at(c, MDL_OBJ_NUMERIC, id))->data;
    if (m->numeric_size[id] && data.count) {
      memcpy(m->numeric_data + m->numeric_adr[id], data.items, data.count * sizeof *data.items);
    }
  }
  for (size_t id = 0; id < mdl_count(c, MDL_OBJ_TEXT); id++) {
    const mdl_text *text = mdl_at(c, MDL_OBJ_TEXT, id);
    if (text->data) {
      memcpy(m->text_data + m->text_adr[id], text->data, (size_t)m->text_size[id]);
    }
  }
  for (size_t id = 0; id < mdl_count(c, MDL_OBJ_TUPLE); id++) {
    write_tuple(c, mdl_at(c, MDL_OBJ_TUPLE, id), (size_t)m->tuple_adr[id]);
  }
  return true;
}
