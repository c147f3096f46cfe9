// Height fields: all are measured, then filled straight into the model, each file once.
#include <string.h>

#include "asset/hfield.h"
#include "base/number.h"
#include "base/parallel.h"
#include "compile/media.h"
#include "compile/passes.h"

enum { SHARED_CELLS = 1 << 16 };  // fewer are filled sooner than a thread starts

typedef struct hfield_job {
  mdl_hfield_recipe recipe;
  mdl_hfield_shape shape;  // all zero after a mistake
  float *heights;
  const struct hfield_job *twin;  // an earlier field from the same file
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
  const hfield_job *earlier = file->path ? mdl_names_find(files, file->path) : NULL;
  if (earlier && earlier->recipe.file.type == file->type) {
    job->twin = earlier;
    job->shape = earlier->shape;
    return true;
  }
  mdl_hfield_shape shape;
  if (!mdl_media_open(c->context, "height field", file) ||
      !mdl_hfield_measure(c->context, &job->recipe, &shape)) {
    return mdl_memory_holds(c);
  }
  job->shape = shape;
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
  return job->twin || cell_count(job) == 0 ||
         mdl_hfield_fill(context, &job->recipe, &job->shape, job->heights);
}

static bool fill_all(mdl_compiler *c, hfield_job *jobs, size_t count, int64_t total) {
  mdl_model *m = c->model;
  m->nhfielddata = total;
  if (!mdl_model_allocate_raw(m, MDL_ARRAY_HFIELD_DATA)) {
    return false;
  }
  for (size_t id = 0; id < count; id++) {
    jobs[id].heights = m->hfield_data + m->hfield_adr[id];
  }
  const bool filled = mdl_parallel_if(total >= SHARED_CELLS, c->context, count, fill, jobs);
  for (const hfield_job *job = jobs; filled && job < jobs + count; job++) {
    if (job->twin) {
      memcpy(job->heights, job->twin->heights, cell_count(job) * sizeof *job->heights);
    }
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
  }
  return ok;
}
