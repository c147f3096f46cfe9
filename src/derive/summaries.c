// Counts, maxima and flags from which the simulator sizes its buffers and picks its code paths.
#include "base/rules.h"
#include "derive/flex/memory.h"
#include "derive/steps.h"

enum { NO_ACTUATOR = -1, SEVERAL_ACTUATORS = -2 };

static void note_actuator(int *slot, int actuator) {
  *slot = *slot == NO_ACTUATOR ? actuator : SEVERAL_ACTUATORS;
}

// Point joints and tendons at the actuator that adds damping or armature to them.
static void link_passive_actuators(mdl_model *model) {
  for (int joint = 0; joint < model->njnt; joint++) {
    model->jnt_actuatorid[joint] = NO_ACTUATOR;
  }
  for (int tendon = 0; tendon < model->ntendon; tendon++) {
    model->tendon_actuatorid[tendon] = NO_ACTUATOR;
  }
  for (int actuator = 0; actuator < model->nactuator; actuator++) {
    if (model->actuator_damping[actuator] == 0 && model->actuator_armature[actuator] == 0 &&
        mdl_all_zero(MDL_AT(model->actuator_dampingpoly, MDL_POLY_WIDTH, actuator),
                     MDL_POLY_WIDTH)) {
      continue;
    }
    const int target = mdl_actuator_target(model, actuator);
    if (mdl_actuator_drives_joint(model, actuator)) {
      note_actuator(&model->jnt_actuatorid[target], actuator);
    } else if (model->actuator_trntype[actuator] == MDL_TRN_TENDON) {
      note_actuator(&model->tendon_actuatorid[target], actuator);
    }
  }
}

static int reserved_equality_rows(int type) {
  enum { CONNECT_ROWS = 3, WELD_ROWS = 7 };
  switch (type) {
    case MDL_EQ_CONNECT:
      return CONNECT_ROWS;
    case MDL_EQ_WELD:
      return WELD_ROWS;
    default:
      return 1;
  }
}

void mdl_derive_summaries(mdl_model *model) {
  link_passive_actuators(model);
  for (int body = 0; body < model->nbody; body++) {
    model->ngravcomp += model->body_gravcomp[body] > 0;
  }
  for (int equality = 0; equality < model->neq; equality++) {
    model->nemax += reserved_equality_rows(model->eq_type[equality]);
  }
  model->flg_gravcomp = model->ngravcomp > 0;
  model->flg_surfacevel = !mdl_all_zero(model->geom_surfacevel, MDL_SPATIAL * (size_t)model->ngeom);
}

static double contact_bytes(mdl_release release) {
  enum { PLAIN = 576, WITH_ADHESION = 584, COMPACT = 320 };
  if (mdl_holds_in(release, MDL_RULE_COMPACT_CONTACTS)) {
    return COMPACT;
  }
  return mdl_holds_in(release, MDL_RULE_CONTACT_HOLDS_ADHESION) ? WITH_ADHESION : PLAIN;
}

// MuJoCo's estimate, in bytes. It is worked in doubles so that absurd settings cannot overflow.
static double estimated_arena(const mdl_model *model, int64_t nstack, double rows,
                              const mdl_flex_memory *flexes) {
  enum { DEFAULT_CONTACTS = 100, LEAST_STACK = 1000 };
  enum { STACK_MATRICES = 5, STACK_PER_OBJECT = 20 };
  enum { ROW_BYTES = 144, DOF_BYTES = 12, ROW_DOF_BYTES = 24 };
  enum { ROW_ROW_BYTES = 12, MEGABYTE = 1 << 20 };
  const double contacts = model->nconmax == -1 ? DEFAULT_CONTACTS : (double)model->nconmax;
  const double dofs = (double)model->nv;
  const double order = rows + dofs + (double)model->neq - flexes->dofs;
  const int64_t objects = model->nq + model->nv + model->nu + model->na + model->nbody +
                          model->njnt + model->ngeom + model->nsite + model->neq + model->ntendon +
                          model->nwrap;
  const double stack =
      nstack == -1
          ? fmax(STACK_MATRICES * order * order + STACK_PER_OBJECT * (double)objects, LEAST_STACK)
          : (double)nstack;
  const double bytes =
      stack * sizeof(double) + contacts * contact_bytes(model->release) + dofs * DOF_BYTES +
      rows * (ROW_BYTES + dofs * ROW_DOF_BYTES + rows * ROW_ROW_BYTES) + flexes->bytes;
  return ceil(bytes / MEGABYTE) * MEGABYTE;
}

bool mdl_derive_arena_size(mdl_derivation *work) {
  if (work->settings->memory != -1) {
    work->model->narena = work->settings->memory;
    return true;
  }
  enum { DEFAULT_ROWS = 500 };
  const double rows = work->model->njmax == -1 ? DEFAULT_ROWS : (double)work->model->njmax;
  mdl_flex_memory flexes = {0};
  if (work->settings->nstack == -1 && !mdl_estimate_flex_memory(work, rows, &flexes)) {
    return false;
  }
  const double bytes = estimated_arena(work->model, work->settings->nstack, rows, &flexes);
  if (bytes < 0 || bytes >= (double)INT64_MAX) {
    mdl_report(work->context->diags, MDL_E_BAD_VALUE,
               mdl_derivation_loc(work, MDL_OBJ_BODY, 0, NULL),
               "njmax, nconmax and nstack ask for an impossible amount of memory");
    mdl_hint(work->context->diags, "replace them with 'memory' in <size>");
    return false;
  }
  work->model->narena = (int64_t)bytes;
  return true;
}
