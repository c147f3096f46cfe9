// Skins, from SKN files or inline data.
#include <string.h>

#include "asset/skin.h"
#include "base/path.h"
#include "base/scratch_diags.h"
#include "compile/media.h"
#include "compile/passes.h"
#include "compile/probe.h"
#include "spec/geom.h"

typedef struct skin_job {
  const mdl_skin *skin;
  mdl_skin_data data;
  float *totals;  // of each vertex's weights; NULL after a mistake
} skin_job;

// How much of each array the skins so far take.
typedef struct skin_sizes {
  int64_t vertices;
  int64_t texcoords;
  int64_t faces;
  int64_t bones;
  int64_t weights;
} skin_sizes;

static bool count_items(const mdl_compiler *c, const mdl_skin *skin, const void *field,
                        size_t numbers, size_t each, size_t *count) {
  *count = numbers / each;
  return numbers % each == 0 ||
         MDL_FAIL(c->context, &skin->base, field, MDL_E_WRONG_COUNT,
                  "%zu numbers do not make whole groups of %zu", numbers, each);
}

static bool gather_bone(const mdl_compiler *c, const mdl_bone *bone, mdl_bone_data *data) {
  *data = (mdl_bone_data){.loc = bone->base.loc,
                          .body = bone->body,
                          .count = bone->vertid.count,
                          .vertices = bone->vertid.items,
                          .weights = bone->vertweight.items};
  memcpy(data->bind_pos, bone->bindpos, sizeof data->bind_pos);
  memcpy(data->bind_quat, bone->bindquat, sizeof data->bind_quat);
  if (bone->vertid.count != bone->vertweight.count) {
    return MDL_FAIL(c->context, &bone->base, &bone->vertweight, MDL_E_WRONG_COUNT,
                    "bone has %zu vertices, but %zu weights", bone->vertid.count,
                    bone->vertweight.count);
  }
  if (!bone->body) {
    return MDL_FAIL(c->context, &bone->base, &bone->body, MDL_E_MISSING, "bone needs a body");
  }
  return !bone->base.broken;
}

static bool gather_inline(mdl_compiler *c, const mdl_skin *skin, mdl_skin_data *data) {
  *data = (mdl_skin_data){.loc = skin->base.loc,
                          .vertices = skin->vertex.items,
                          .texcoords = skin->texcoord.items,
                          .faces = skin->face.items};
  bool ok = count_items(c, skin, &skin->vertex, skin->vertex.count, 3, &data->vertex_count);
  ok = count_items(c, skin, &skin->texcoord, skin->texcoord.count, 2, &data->texcoord_count) && ok;
  ok = count_items(c, skin, &skin->face, skin->face.count, 3, &data->face_count) && ok;
  size_t count = 0;
  MDL_EACH_CHILD (const mdl_bone, bone, &skin->base, MDL_TAG_BONE) {
    count++;
  }
  mdl_bone_data *bones = MDL_NEW(&c->arena, mdl_bone_data, count);
  if (!bones) {
    return false;
  }
  data->bones = bones;
  MDL_EACH_CHILD (const mdl_bone, bone, &skin->base, MDL_TAG_BONE) {
    ok = gather_bone(c, bone, &bones[data->bone_count++]) && ok;
  }
  return ok;
}

// `files` maps a path to the data of the first skin that was read from it.
static bool read_file(mdl_compiler *c, const mdl_skin *skin, mdl_names *files,
                      mdl_skin_data *data) {
  if (skin->vertex.count || skin->texcoord.count || skin->face.count || skin->base.first_child) {
    return MDL_FAIL(c->context, &skin->base, &skin->file, MDL_E_CONFLICT,
                    "a skin with a file cannot also have inline data or bones");
  }
  if (!mdl_path_has_extension(skin->file, ".skn")) {
    return MDL_FAIL(c->context, &skin->base, &skin->file, MDL_E_WRONG_FORMAT,
                    "the name of skin file '%s' must end in .skn", skin->file);
  }
  mdl_media file = {0};
  if (!mdl_locate_media(c, &skin->base, MDL_FOLDER_MESHDIR, &skin->file, NULL, &file)) {
    return false;
  }
  const mdl_skin_data *earlier = mdl_names_find(files, file.path);
  if (earlier) {
    *data = *earlier;
    return true;
  }
  const bool ok = mdl_media_open(c->context, "skin", &file) &&
                  mdl_skin_decode(c->context, &c->arena, &file, data);
  mdl_media_close(c->context, &file);
  return ok && mdl_names_add(files, &c->arena, file.path, data);
}

// Fails only when memory is refused.
static bool load(mdl_compiler *c, mdl_names *files, skin_job *job) {
  const mdl_skin *skin = job->skin;
  if (skin->base.broken ||
      !(skin->file ? read_file(c, skin, files, &job->data) : gather_inline(c, skin, &job->data))) {
    job->data = (mdl_skin_data){0};
    job->totals = NULL;
    return mdl_memory_holds(c);
  }
  float *totals = mdl_arena_raw(&c->arena, job->data.vertex_count, sizeof *totals);
  if (totals && mdl_skin_check(c->context, &job->data, totals)) {
    job->totals = totals;
  }
  return totals != NULL;
}

bool mdl_probe_skin(const mdl_context *context, const mdl_spec *spec, const mdl_skin *skin,
                    mdl_arena *arena, mdl_skin_data *data) {
  mdl_context quiet = *context;
  quiet.diags = mdl_scratch_diags(context->heap);
  mdl_compiler c = {.context = &quiet, .spec = spec, .arena = *arena};
  skin_job job = {.skin = skin};
  const bool ok = quiet.diags && load(&c, &(mdl_names){0}, &job) && job.totals;
  *arena = c.arena;
  *data = job.data;
  mdl_diags_free(quiet.diags);
  return ok;
}

static void add_sizes(skin_sizes *sizes, const mdl_skin_data *data) {
  sizes->vertices += (int64_t)data->vertex_count;
  sizes->texcoords += (int64_t)data->texcoord_count;
  sizes->faces += (int64_t)data->face_count;
  sizes->bones += (int64_t)data->bone_count;
  for (size_t i = 0; i < data->bone_count; i++) {
    sizes->weights += (int64_t)data->bones[i].count;
  }
}

static void write_look(const mdl_compiler *c, const mdl_skin *skin, size_t id) {
  mdl_model *m = c->model;
  if (skin->group < 0 || skin->group >= MDL_GROUP_COUNT) {
    mdl_report_at(c->context, &skin->base, &skin->group, MDL_E_BAD_VALUE,
                  "the group of a skin is 0 to %d, not %d", MDL_GROUP_COUNT - 1, skin->group);
  }
  m->skin_matid[id] = mdl_resolve_material(c, &skin->base, &skin->material);
  m->skin_group[id] = skin->group;
  m->skin_inflate[id] = skin->inflate;
  MDL_SET_ROW(m->skin_rgba, id, skin->rgba);
}

static void resolve_bodies(const mdl_compiler *c, const skin_job *job, int32_t *ids) {
  const mdl_skin *skin = job->skin;
  const mdl_bone *written = (const mdl_bone *)skin->base.first_child;
  for (size_t i = 0; i < job->data.bone_count; i++) {
    const mdl_element *from = written ? &written->base : &skin->base;
    const void *field = written ? &written->body : &skin->file;
    ids[i] = mdl_resolve_name_id(c, from, field, MDL_OBJ_BODY, job->data.bones[i].body);
    written = written ? (const mdl_bone *)written->base.next : NULL;
  }
}

static void write_bones(mdl_model *m, const skin_job *job, skin_sizes at) {
  for (size_t i = 0; i < job->data.bone_count; i++, at.bones++) {
    const mdl_bone_data *bone = &job->data.bones[i];
    m->skin_bonevertadr[at.bones] = (int32_t)at.weights;
    m->skin_bonevertnum[at.bones] = (int32_t)bone->count;
    memcpy(m->skin_bonebindpos + 3 * at.bones, bone->bind_pos, sizeof bone->bind_pos);
    memcpy(m->skin_bonevertid + at.weights, bone->vertices, bone->count * sizeof *bone->vertices);
    mdl_bone_normalize(bone, job->totals, m->skin_bonebindquat + 4 * at.bones,
                       m->skin_bonevertweight + at.weights);
    at.weights += (int64_t)bone->count;
  }
}

static void write_surface(mdl_model *m, const mdl_skin_data *data, size_t id, skin_sizes at) {
  m->skin_vertadr[id] = (int32_t)at.vertices;
  m->skin_vertnum[id] = (int32_t)data->vertex_count;
  m->skin_texcoordadr[id] = data->texcoord_count ? (int32_t)at.texcoords : -1;
  m->skin_faceadr[id] = (int32_t)at.faces;
  m->skin_facenum[id] = (int32_t)data->face_count;
  m->skin_boneadr[id] = (int32_t)at.bones;
  m->skin_bonenum[id] = (int32_t)data->bone_count;
  memcpy(m->skin_vert + 3 * at.vertices, data->vertices, data->vertex_count * sizeof(float[3]));
  memcpy(m->skin_face + 3 * at.faces, data->faces, data->face_count * sizeof(int32_t[3]));
  if (data->texcoord_count) {
    memcpy(m->skin_texcoord + 2 * at.texcoords, data->texcoords,
           data->texcoord_count * sizeof(float[2]));
  }
}

static bool load_all(mdl_compiler *c, skin_job *jobs, size_t count) {
  mdl_names files = {0};
  skin_sizes sizes = {0};
  for (size_t id = 0; id < count; id++) {
    jobs[id].skin = mdl_at(c, MDL_OBJ_SKIN, id);
    if (!load(c, &files, &jobs[id])) {
      return false;
    }
    add_sizes(&sizes, &jobs[id].data);
  }
  mdl_model *m = c->model;
  m->nskinvert = sizes.vertices;
  m->nskintexvert = sizes.texcoords;
  m->nskinface = sizes.faces;
  m->nskinbone = sizes.bones;
  m->nskinbonevert = sizes.weights;
  return mdl_model_allocate(m);
}

bool mdl_compile_skins(mdl_compiler *c) {
  const size_t count = mdl_count(c, MDL_OBJ_SKIN);
  if (count == 0) {
    return true;
  }
  skin_job *jobs = MDL_NEW(&c->arena, skin_job, count);
  if (!jobs || !load_all(c, jobs, count)) {
    return false;
  }
  skin_sizes at = {0};
  for (size_t id = 0; id < count; id++) {
    const skin_job *job = &jobs[id];
    write_look(c, job->skin, id);
    if (job->data.bone_count > 0) {
      resolve_bodies(c, job, c->model->skin_bonebodyid + at.bones);
    }
    if (job->totals) {
      write_surface(c->model, &job->data, id, at);
      write_bones(c->model, job, at);
    }
    add_sizes(&at, &job->data);
  }
  return true;
}
