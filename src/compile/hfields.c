// Height fields: all are measured, then filled straight into the model, each file once.
#include <string.h>

#include "asset/hfield.h"
#include "base/number.h"
#include "base/parallel.h"
#include "compile/media.h"
#include "compile/passes.h"
#include "compile/stock.h"

enum { SHARED_CELLS = 1 << 16 };  // fewer are filled sooner than a thread starts

typedef struct hfield_job {
  mdl_hfield_recipe recipe;
  mdl_hfield_shape shape;  // all zero after a mistake
  float *heights;          // NULL if the cache has them
  mdl_stock stock;
  struct hfield_job *twin;  // an earlier field from the same file
} hfield_job;

static size_t cell_count(const hfield_job *job) { return job->shape.rows * job->shape.columns; }

static void check_size(const mdl_compiler *c, const mdl_hfield *hfield) {
  for (size_t i = 0; i < MDL_COUNT_OF(hfield->size); i++) {
    if (hfield->size[i] <= 0) {
      mdl_report_at(c->context, &hfield->base, hfield->size, MDL_E_BAD_VALUE,
                    "all four sizes of a height field must be positive, but one is %s",
                    mdl_show(hfield->size[i]).text);
      return;
    }
  }
}

// A flat field is there for a program to fill, and is zeroed with every compile.
static bool is_flat(const hfield_job *job) {
  return !job->recipe.file.path && !job->recipe.elevation_count;
}

static bool recall(const mdl_context *context, hfield_job *job) {
  const mdl_hfield_recipe *recipe = &job->recipe;
  if (!mdl_has_cache(context) || is_flat(job)) {
    return false;
  }
  mdl_digest key = mdl_stock_key(context, "hfield");
  MDL_DIGEST(&key, recipe->rows);
  MDL_DIGEST(&key, recipe->columns);
  mdl_digest_bytes(&key, recipe->elevation, recipe->elevation_count * sizeof(float));
  const mdl_hfield_shape *shape =
      mdl_stock_find_media(context, &job->stock, key, &(const mdl_media *){&recipe->file}, 1);
  job->shape = shape ? *shape : job->shape;
  return shape != NULL;
}

// Fails only when memory is refused.
static bool measure(mdl_compiler *c, const mdl_hfield *hfield, mdl_names *files, hfield_job *job) {
  job->recipe = (mdl_hfield_recipe){.loc = hfield->base.loc,
                                    .rows = hfield->nrow,
                                    .columns = hfield->ncol,
                                    .elevation = hfield->elevation.items,
                                    .elevation_count = hfield->elevation.count};
  mdl_media *file = &job->recipe.file;
  if (!mdl_locate_media(c, &hfield->base, MDL_FOLDER_MESHDIR, &hfield->file, hfield->content_type,
                        file)) {
    return false;
  }
  hfield_job *earlier = file->path ? mdl_names_find(files, file->path) : NULL;
  if (earlier && earlier->recipe.file.type == file->type) {
    job->twin = earlier;
    job->shape = earlier->shape;
    return true;
  }
  if (!recall(c->context, job)) {
    mdl_hfield_shape shape;
    if (!mdl_media_open(c->context, "height field", file) ||
        !mdl_hfield_measure(c->context, &job->recipe, &shape)) {
      return mdl_memory_holds(c);
    }
    job->shape = shape;
    if (file->path) {
      recall(c->context, job);  // now that its contents are known
    }
  }
  return !file->path || mdl_names_add(files, &c->arena, file->path, job);
}

static bool measure_all(mdl_compiler *c, hfield_job *jobs, size_t count, int64_t *total) {
  mdl_model *m = c->model;
  mdl_names files = {0};
  for (size_t id = 0; id < count; id++) {
    const mdl_hfield *hfield = mdl_at(c, MDL_OBJ_HFIELD, id);
    check_size(c, hfield);
    if (!hfield->base.broken && !measure(c, hfield, &files, &jobs[id])) {
      return false;
    }
    MDL_SET_ROW(m->hfield_size, id, hfield->size);
    m->hfield_nrow[id] = (int32_t)jobs[id].shape.rows;
    m->hfield_ncol[id] = (int32_t)jobs[id].shape.columns;
    m->hfield_adr[id] = (int32_t)*total;
    *total += (int64_t)cell_count(&jobs[id]);
    if (*total > INT32_MAX) {
      return MDL_FAIL(c->context, &hfield->base, NULL, MDL_E_LIMIT,
                      "the height fields have more than the %d cells that a model can address",
                      INT32_MAX);
    }
  }
  return true;
}

static bool fill(const mdl_context *context, void *shared, size_t id) {
  const hfield_job *job = (const hfield_job *)shared + id;
  return !job->heights || mdl_hfield_fill(context, &job->recipe, &job->shape, job->heights);
}

static mdl_part part_of(const mdl_model *m, const hfield_job *jobs, size_t id) {
  return (mdl_part){MDL_ARRAY_HFIELD_DATA, (size_t)m->hfield_adr[id] * sizeof(float),
                    cell_count(&jobs[id]) * sizeof(float)};
}

static bool fill_all(mdl_compiler *c, hfield_job *jobs, size_t count, int64_t total) {
  mdl_model *m = c->model;
  m->nhfielddata = total;
  bool ok = mdl_model_allocate_raw(m, MDL_ARRAY_HFIELD_DATA) != NULL;
  size_t cells = 0;
  for (size_t id = 0; ok && id < count; id++) {
    hfield_job *job = &jobs[id];
    if (!job->twin && !job->stock.entry && cell_count(job)) {
      job->heights = is_flat(job) ? m->hfield_data + m->hfield_adr[id]
                                  : mdl_stock_room(c->context, &job->stock, m, part_of(m, jobs, id),
                                                   &job->shape, sizeof job->shape);
      ok = job->heights != NULL;
      cells += cell_count(job);
    }
  }
  const bool filled = ok && mdl_parallel_if(cells >= SHARED_CELLS, c->context, count, fill, jobs);
  for (size_t id = 0; filled && ok && id < count; id++) {
    hfield_job *first = jobs[id].twin ? jobs[id].twin : &jobs[id];
    ok = mdl_stock_deliver(&first->stock, m, part_of(m, jobs, id), first->heights);
  }
  return mdl_memory_holds(c);
}

bool mdl_compile_hfields(mdl_compiler *c) {
  mdl_require_names(c, MDL_OBJ_HFIELD);
  const size_t count = mdl_count(c, MDL_OBJ_HFIELD);
  if (count == 0) {
    return true;
  }
  hfield_job *jobs = MDL_NEW(&c->arena, hfield_job, count);
  if (!jobs) {
    return false;
  }
  int64_t total = 0;
  const bool ok = measure_all(c, jobs, count, &total) &&
                  (c->goal != MDL_GOAL_MODEL || total == 0 || fill_all(c, jobs, count, total));
  for (size_t id = 0; id < count; id++) {
    mdl_media_close(c->context, &jobs[id].recipe.file);
    mdl_stock_release(&jobs[id].stock);
  }
  return ok;
}
