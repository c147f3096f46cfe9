// Textures: all are measured, then painted straight into the model, each picture once.
#include <string.h>

#include "asset/texture/texture.h"
#include "base/memory_files.h"
#include "base/parallel.h"
#include "base/rules.h"
#include "compile/media.h"
#include "compile/passes.h"
#include "compile/stock.h"

// Less work than this is done sooner than a thread starts.
enum { SHARED_FILES = 4, SHARED_BYTES = 1 << 18 };

typedef struct texture_job {
  const mdl_texture *texture;
  mdl_texture_recipe recipe;
  mdl_texture_shape shape;  // all zero after a mistake
  uint8_t *pixels;          // NULL unless it is to be painted
  mdl_stock stock;
  bool by_reference;         // then nothing is read, and the shape is zero
  struct texture_job *twin;  // an earlier texture with the same pixels
} texture_job;

typedef struct mdl_compiled_textures {
  texture_job *jobs;
  size_t count;
  mdl_background *painting;  // or NULL
} mdl_compiled_textures;

static mdl_pattern pattern_of(const mdl_texture *texture) {
  mdl_pattern pattern = {
      .ground = texture->builtin, .mark = texture->mark, .chance = texture->random};
  memcpy(pattern.first, texture->rgb1, sizeof pattern.first);
  memcpy(pattern.second, texture->rgb2, sizeof pattern.second);
  memcpy(pattern.mark_color, texture->markrgb, sizeof pattern.mark_color);
  return pattern;
}

// Files that another source overrides are left out, and need not exist.
static bool make_recipe(mdl_compiler *c, const mdl_texture *texture, mdl_texture_recipe *recipe) {
  *recipe = (mdl_texture_recipe){.loc = texture->base.loc,
                                 .cube = texture->type != MDL_TEXTURE_2D,
                                 .channels = texture->nchannel,
                                 .pattern = pattern_of(texture),
                                 .width = texture->width,
                                 .height = texture->height,
                                 .grid_rows = texture->gridsize[0],
                                 .grid_columns = texture->gridsize[1],
                                 .grid_layout = texture->gridlayout,
                                 .mirror_columns = texture->hflip,
                                 .mirror_rows = texture->vflip};
  recipe->pattern.centred_cross = mdl_holds(c->context, MDL_RULE_CENTRED_CROSS);
  if (texture->builtin != MDL_BUILTIN_NONE) {
    return true;
  }
  const char *const *faces[MDL_CUBE_FACES] = {&texture->fileright, &texture->fileleft,
                                              &texture->fileup,    &texture->filedown,
                                              &texture->filefront, &texture->fileback};
  bool ok = mdl_locate_media(c, &texture->base, MDL_FOLDER_TEXTUREDIR, &texture->file,
                             texture->content_type, &recipe->file);
  for (size_t i = 0; ok && recipe->cube && !texture->file && i < MDL_CUBE_FACES; i++) {
    ok = mdl_locate_media(c, &texture->base, MDL_FOLDER_TEXTUREDIR, faces[i], texture->content_type,
                          &recipe->faces[i]);
  }
  return ok;
}

// Why a renderer could not use the texture's file as it is, or NULL.
static const char *obstacle_to_reference(const mdl_texture *texture) {
  if (texture->builtin != MDL_BUILTIN_NONE || !texture->file) {
    return "it does not come from a single 'file'";
  }
  if (texture->hflip || texture->vflip) {
    return "it is flipped";
  }
  return texture->gridsize[0] != 1 || texture->gridsize[1] != 1 ? "it is cut from a grid" : NULL;
}

// Only a file on disk can be opened again later.
static bool is_by_reference(const mdl_compiler *c, const mdl_texture *texture) {
  const bool wanted = texture->embed == MDL_TRISTATE_AUTO
                          ? c->spec->root->compiler->passthrough == MDL_PASSTHROUGH_TEXTURES
                          : texture->embed == MDL_TRISTATE_FALSE;
  return wanted && !obstacle_to_reference(texture) && !c->context->options->files &&
         !mdl_memory_file_at(c->context, texture->file);
}

static void check_embedding(const mdl_compiler *c, const mdl_texture *texture) {
  if (texture->embed == MDL_TRISTATE_FALSE && obstacle_to_reference(texture)) {
    mdl_report_at(c->context, &texture->base, &texture->embed, MDL_E_CONFLICT,
                  "%s must be embedded, because %s", mdl_describe(&texture->base).text,
                  obstacle_to_reference(texture));
  }
}

// This holds for every texture, whether or not it is cut from a grid.
static void check_layout(const mdl_compiler *c, const mdl_texture *texture) {
  if (!texture->gridlayout && !mdl_given(&texture->base, &texture->gridlayout)) {
    return;
  }
  const size_t length = texture->gridlayout ? strlen(texture->gridlayout) : 0;
  if (length > MDL_MAX_GRID_CELLS ||
      (int64_t)length != (int64_t)texture->gridsize[0] * texture->gridsize[1]) {
    mdl_report_at(c->context, &texture->base, &texture->gridlayout, MDL_E_WRONG_COUNT,
                  "a grid layout has one character for each of %d by %d cells, and at most %d; "
                  "this one has %zu",
                  texture->gridsize[0], texture->gridsize[1], MDL_MAX_GRID_CELLS, length);
  }
}

static bool recall(const mdl_context *context, texture_job *job) {
  if (!mdl_has_cache(context)) {
    return false;
  }
  const mdl_texture_recipe *r = &job->recipe;
  const int32_t choices[] = {r->cube,           r->channels,   r->pattern.ground, r->pattern.mark,
                             r->width,          r->height,     r->grid_rows,      r->grid_columns,
                             r->mirror_columns, r->mirror_rows};
  mdl_digest key = mdl_stock_key(context, "texture");
  MDL_DIGEST(&key, choices);
  MDL_DIGEST(&key, r->pattern.first);
  MDL_DIGEST(&key, r->pattern.second);
  MDL_DIGEST(&key, r->pattern.mark_color);
  MDL_DIGEST(&key, r->pattern.chance);
  mdl_digest_bytes(&key, r->grid_layout, r->grid_layout ? strlen(r->grid_layout) : 0);
  const mdl_media *files[1 + MDL_CUBE_FACES] = {&r->file};
  for (size_t i = 0; i < MDL_CUBE_FACES; i++) {
    files[1 + i] = &r->faces[i];
  }
  const mdl_texture_shape *shape =
      mdl_stock_find_media(context, &job->stock, key, files, MDL_COUNT_OF(files));
  job->shape = shape ? *shape : job->shape;
  return shape != NULL;
}

static void close_files(const mdl_context *context, texture_job *job) {
  mdl_media_close(context, &job->recipe.file);
  for (size_t i = 0; i < MDL_CUBE_FACES; i++) {
    mdl_media_close(context, &job->recipe.faces[i]);
  }
}

static bool is_measured(const texture_job *job) {
  return job->texture->base.broken || job->by_reference || job->stock.entry;
}

static bool measure(const mdl_context *context, void *shared, size_t id) {
  texture_job *job = (texture_job *)shared + id;
  if (is_measured(job)) {
    return true;
  }
  bool ok = mdl_media_open(context, "texture", &job->recipe.file);
  for (size_t i = 0; i < MDL_CUBE_FACES; i++) {
    ok = mdl_media_open(context, "texture", &job->recipe.faces[i]) && ok;
  }
  mdl_texture_shape shape;
  ok = ok && mdl_texture_measure(context, &job->recipe, &shape);
  if (ok && !recall(context, job)) {
    job->shape = shape;
  }
  return ok;
}

// Where nothing will be painted, each file can have the memory of the one before.
static bool measure_and_close(const mdl_context *context, void *shared, size_t id) {
  const bool ok = measure(context, shared, id);
  close_files(context, (texture_job *)shared + id);
  return ok;
}

static bool measure_all(mdl_compiler *c, texture_job *jobs, size_t count) {
  size_t from_files = 0;
  for (size_t id = 0; id < count; id++) {
    const mdl_texture *texture = mdl_at(c, MDL_OBJ_TEXTURE, id);
    jobs[id].texture = texture;
    jobs[id].by_reference = is_by_reference(c, texture);
    check_embedding(c, texture);
    check_layout(c, texture);
    if (!make_recipe(c, texture, &jobs[id].recipe)) {
      return false;
    }
    from_files += !is_measured(&jobs[id]) && !recall(c->context, &jobs[id]) &&
                  texture->builtin == MDL_BUILTIN_NONE;
  }
  mdl_parallel_if(from_files >= SHARED_FILES, c->context, count,
                  c->goal == MDL_GOAL_MODEL ? measure : measure_and_close, jobs);
  return mdl_memory_holds(c);
}

// Only a file can settle `auto`.
static mdl_colorspace colorspace_of(const texture_job *job) {
  if (job->texture->colorspace != MDL_COLORSPACE_AUTO || job->by_reference ||
      job->texture->builtin != MDL_BUILTIN_NONE) {
    return job->texture->colorspace;
  }
  return job->shape.srgb ? MDL_COLORSPACE_SRGB : MDL_COLORSPACE_LINEAR;
}

// Returns the size of all pixels, or INT64_MAX if that is more.
static int64_t write_rows(mdl_model *m, const texture_job *jobs, size_t count) {
  int64_t total = 0;
  for (size_t id = 0; id < count; id++) {
    const texture_job *job = &jobs[id];
    m->tex_type[id] = job->texture->type;
    m->tex_colorspace[id] = colorspace_of(job);
    m->tex_width[id] = (int32_t)job->shape.width;
    m->tex_height[id] = (int32_t)job->shape.height;
    m->tex_nchannel[id] = job->by_reference ? job->texture->nchannel : (int32_t)job->shape.channels;
    m->tex_adr[id] = job->by_reference ? -1 : total;
    if (__builtin_add_overflow(total, mdl_texture_bytes(&job->shape), &total)) {
      return INT64_MAX;
    }
  }
  return total;
}

// Text that is equal for textures whose files give equal pixels; NULL when memory is refused.
static const char *picture_key(mdl_arena *arena, const texture_job *job) {
  const mdl_texture_recipe *recipe = &job->recipe;
  const mdl_color blank = mdl_color_of(recipe->pattern.first);
  const bool is_cut = recipe->cube && job->shape.height != job->shape.width;
  const char *key = mdl_arena_format(
      arena, "%zu %zu %zu %d %d %d %d %d %d %s", job->shape.width, job->shape.height,
      job->shape.channels, is_cut, recipe->mirror_columns, recipe->mirror_rows, blank.bytes[0],
      blank.bytes[1], blank.bytes[2], recipe->grid_layout ? recipe->grid_layout : "");
  for (size_t i = 0; key && i <= MDL_CUBE_FACES; i++) {
    const char *path = i < MDL_CUBE_FACES ? recipe->faces[i].path : recipe->file.path;
    if (path) {
      key = mdl_arena_format(arena, "%s %zu %zu %s", key, i, strlen(path), path);
    }
  }
  return key;
}

static bool find_twins(mdl_compiler *c, texture_job *jobs, size_t count) {
  mdl_names pictures = {0};
  for (texture_job *job = jobs; job < jobs + count; job++) {
    if (job->texture->builtin != MDL_BUILTIN_NONE || job->shape.width == 0 || job->stock.entry) {
      continue;
    }
    const char *key = picture_key(&c->arena, job);
    texture_job *first = key ? mdl_names_add(&pictures, &c->arena, key, job) : NULL;
    if (!first) {
      return false;
    }
    job->twin = first == job ? NULL : first;
  }
  return true;
}

static bool paint(const mdl_context *context, void *shared, size_t id) {
  texture_job *job = (texture_job *)shared + id;
  const bool ok =
      !job->pixels || mdl_texture_paint(context, &job->recipe, &job->shape, job->pixels);
  close_files(context, job);
  return ok;
}

static mdl_part part_of(const mdl_model *m, const texture_job *jobs, size_t id) {
  return (mdl_part){MDL_ARRAY_TEX_DATA, (size_t)m->tex_adr[id], mdl_texture_bytes(&jobs[id].shape)};
}

static bool start_painting(mdl_compiler *c, texture_job *jobs, size_t count, int64_t total) {
  mdl_model *m = c->model;
  m->ntexdata = total;
  if (!mdl_model_allocate_raw(m, MDL_ARRAY_TEX_DATA) || !find_twins(c, jobs, count)) {
    return false;
  }
  size_t bytes = 0;
  for (size_t id = 0; id < count; id++) {
    texture_job *job = &jobs[id];
    const mdl_part part = part_of(m, jobs, id);
    if (part.size && !job->twin && !job->stock.entry) {
      job->pixels =
          mdl_stock_room(c->context, &job->stock, m, part, &job->shape, sizeof job->shape);
      bytes += part.size;
    }
  }
  // For a single texture, a thread pays only if this one has meshes to go on with.
  const bool shared = bytes >= SHARED_BYTES && count + mdl_count(c, MDL_OBJ_MESH) > 1;
  c->textures->painting =
      mdl_memory_holds(c) ? mdl_background_start(shared, c->context, count, paint, jobs) : NULL;
  return c->textures->painting != NULL;
}

bool mdl_compile_textures(mdl_compiler *c) {
  mdl_require_names(c, MDL_OBJ_TEXTURE);
  const size_t count = mdl_count(c, MDL_OBJ_TEXTURE);
  if (count == 0) {
    return true;
  }
  texture_job *jobs = MDL_NEW(&c->arena, texture_job, count);
  c->textures = jobs ? MDL_NEW(&c->arena, mdl_compiled_textures, 1) : NULL;
  if (!c->textures) {
    return false;
  }
  *c->textures = (mdl_compiled_textures){.jobs = jobs, .count = count};
  if (!measure_all(c, jobs, count)) {
    return false;
  }
  const int64_t total = write_rows(c->model, jobs, count);
  return c->goal != MDL_GOAL_MODEL || total == 0 ? mdl_finish_textures(c)
                                                 : start_painting(c, jobs, count, total);
}

bool mdl_finish_textures(mdl_compiler *c) {
  const mdl_compiled_textures *textures = c->textures;
  if (!textures) {
    return true;
  }
  c->textures = NULL;
  texture_job *jobs = textures->jobs;
  bool painted = textures->painting && mdl_background_finish(textures->painting);
  for (size_t id = 0; painted && id < textures->count; id++) {
    texture_job *first = jobs[id].twin ? jobs[id].twin : &jobs[id];
    painted =
        mdl_stock_deliver(&first->stock, c->model, part_of(c->model, jobs, id), first->pixels);
  }
  for (size_t id = 0; id < textures->count; id++) {
    close_files(c->context, &jobs[id]);
    mdl_stock_release(&jobs[id].stock);
  }
  return mdl_memory_holds(c);
}
