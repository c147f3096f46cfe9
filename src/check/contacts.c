// Geoms that start inside each other, at qpos0 or at a keyframe.
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/silence.h"
#include "base/sort.h"
#include "check/collision/collision.h"
#include "check/rules.h"
#include "check/subject.h"
#include "check/written.h"
#include "derive/arrays.h"
#include "model/names.h"

// In metres. Less is rounding in a model's numbers, or what weight presses in.
static const double least_depth = 1e-3;

// Far more than are ever listed, and few enough that a heap of geoms costs little.
enum { MOST_PAIRS = 10000 };

typedef struct survey {
  const mdl_checked *checked;
  const mdl_model *model;
  mdl_arena *scratch;
  mdl_names reported;  // the parties of each warning so far
  int32_t key;
} survey;

// A pair seen from the geom that should give way: one that moves, and of two the later.
typedef struct contact {
  int32_t geom;
  int32_t body;
  int32_t other_geom;
  int32_t other_body;
  double sign;  // of the normal
} contact;

static bool moves(const mdl_model *m, int32_t body) { return mdl_last_dof(m, body) >= 0; }

static contact contact_of(const mdl_model *m, const mdl_penetration *pair) {
  return moves(m, pair->body2) ? (contact){pair->geom2, pair->body2, pair->geom1, pair->body1, 1}
                               : (contact){pair->geom1, pair->body1, pair->geom2, pair->body2, -1};
}

// The first body of the tree that a body moves with; for one that cannot move, itself.
static int32_t mover_of(const mdl_model *m, int32_t body) {
  return moves(m, body) ? m->tree_bodyadr[m->dof_treeid[mdl_last_dof(m, body)]] : body;
}

static bool is_ground(const mdl_model *m, int32_t geom) {
  return m->geom_type[geom] == MDL_GEOM_PLANE || m->geom_type[geom] == MDL_GEOM_HFIELD;
}

// Whether the other geom is part of a fixed base, on which the body turns.
static bool jams_base(const mdl_model *m, contact at) {
  const int32_t weld = m->body_weldid[at.body];
  return !is_ground(m, at.other_geom) && m->body_weldid[at.other_body] == 0 &&
         m->body_weldid[m->body_parentid[weld]] == 0 && m->body_jntnum[weld] == 1 &&
         m->jnt_type[m->body_jntadr[weld]] != MDL_JOINT_FREE;
}

static bool is_self_contact(const mdl_model *m, contact at) {
  return mover_of(m, at.body) == mover_of(m, at.other_body) || jams_base(m, at);
}

// A soft contact is meant to be pressed in by about the width of its impedance.
static double allowance(const mdl_model *m, const mdl_penetration *pair) {
  enum { SOLIMP = 5, WIDTH = 2 };
  if (pair->pair >= 0) {
    return MDL_AT(m->pair_solimp, SOLIMP, pair->pair)[WIDTH];
  }
  return fmax(MDL_AT(m->geom_solimp, SOLIMP, pair->geom1)[WIDTH],
              MDL_AT(m->geom_solimp, SOLIMP, pair->geom2)[WIDTH]);
}

// With the geom's element or, if that is not known, its body's.
static mdl_subject party_of(const mdl_checked *checked, int32_t geom) {
  const mdl_model *m = checked->model;
  const int32_t id = m->geom_bodyid[geom];
  const mdl_subject body = mdl_subject_of(checked, MDL_OBJ_BODY, id);
  mdl_subject party = mdl_subject_of(checked, MDL_OBJ_GEOM, geom);
  const mdl_keywords *types = mdl_array_table[MDL_ARRAY_GEOM_TYPE].keywords;
  if (!*mdl_entity_name(m, MDL_ENTITY_GEOM, geom)) {
    (void)snprintf(party.label.text, MDL_LABEL_SIZE, "the %.10s of %.108s",
                   mdl_keyword_word(types, m->geom_type[geom]), id ? body.label.text : "the world");
  }
  party.element = party.element || id == 0 ? party.element : body.element;
  return party;
}

static bool is_excused(const mdl_element *party) {
  const char *code = mdl_diag_code(MDL_W_PENETRATION);
  return party && (mdl_is_silenced(party->loc, code) || mdl_is_silenced(party->parent->loc, code));
}

static void hint_exclude(const survey *self, contact at) {
  const mdl_checked *checked = self->checked;
  const char *first = mdl_entity_name(self->model, MDL_ENTITY_BODY, at.other_body);
  const char *second = mdl_entity_name(self->model, MDL_ENTITY_BODY, at.body);
  const bool is_urdf = checked->spec && mdl_is_written_as(&checked->spec->root->base, "robot");
  mdl_hint(
      checked->context->diags, "%s%s <contact><exclude body1=\"%s\" body2=\"%s\"/></contact>%s",
      jams_base(self->model, at)
          ? "a base that is fixed to the world collides with its own child, and jams the joint; "
      : self->key >= 0 ? "change the keyframe, or "
                       : "",
      *first && *second ? "add" : "name the bodies and add", *first ? first : "...",
      *second ? second : "...", is_urdf ? " to the MJCF that 'modelc save' makes" : "");
}

static void hint_move(const survey *self, contact at, const mdl_penetration *pair) {
  const double micrometres = 1e6;
  mdl_number_text move[3];
  for (size_t i = 0; i < 3; i++) {
    move[i] =
        mdl_show(round(at.sign * pair->depth * pair->normal[i] * micrometres) / micrometres + 0.0);
  }
  mdl_hint(self->checked->context->diags, "move %s by %s %s %s along the world's axes",
           mdl_subject_of(self->checked, MDL_OBJ_BODY, mover_of(self->model, at.body)).label.text,
           move[0].text, move[1].text, move[2].text);
}

static void report(const survey *self, contact at, const mdl_penetration *pair) {
  const mdl_checked *checked = self->checked;
  const mdl_subject mover = party_of(checked, at.geom);
  const mdl_subject other = party_of(checked, at.other_geom);
  if (is_excused(mover.element) || is_excused(other.element)) {
    return;
  }
  const mdl_subject pose = self->key < 0 ? (mdl_subject){mover.element, {"qpos0"}}
                                         : mdl_subject_of(checked, MDL_OBJ_KEY, self->key);
  mdl_report(checked->context->diags, MDL_W_PENETRATION, mdl_place_of(checked, pose.element, NULL),
             "at %s, %s penetrates %s by %s mm", pose.label.text, mover.label.text,
             other.label.text, mdl_show_roughly(1000 * pair->depth).text);
  if (self->key >= 0) {
    mdl_note_subject(checked, &mover);
  }
  mdl_note_subject(checked, &other);
  if (!is_self_contact(self->model, at)) {
    hint_move(self, at, pair);
  } else if (pair->pair < 0) {
    hint_exclude(self, at);
  } else {
    mdl_hint(checked->context->diags, "move them apart, or remove the <pair> that names them");
  }
}

// One warning stands for all that its advice would mend: two bodies, or two things that can be
// moved apart. Two keyframes need two moves, but one <exclude>.
static bool report_once(survey *self, const mdl_penetration *pair) {
  const mdl_model *m = self->model;
  const contact at = contact_of(m, pair);
  char parties[3 * sizeof "-2147483648"];
  if (is_self_contact(m, at)) {
    (void)snprintf(parties, sizeof parties, "%d %d", at.body, at.other_body);
  } else {
    (void)snprintf(parties, sizeof parties, "%d %d %d", mover_of(m, at.body),
                   mover_of(m, at.other_body), self->key);
  }
  if (!moves(m, at.body) || pair->depth <= allowance(m, pair) ||
      mdl_names_find(&self->reported, parties)) {
    return true;
  }
  report(self, at, pair);
  const char *kept = mdl_arena_string(self->scratch, parties);
  return kept && mdl_names_add(&self->reported, self->scratch, kept, self);
}

static int deepest_first(const void *a, const void *b, void *user) {
  (void)user;
  return ((const mdl_penetration *)a)->depth < ((const mdl_penetration *)b)->depth;
}

static bool check_pose(survey *self) {
  mdl_arena arena = {.heap = self->scratch->heap};
  const mdl_collision_query query = {self->model, self->key, NULL, least_depth, MOST_PAIRS};
  mdl_penetration_list found = {0};
  bool ok =
      mdl_find_penetrations(&query, &arena, &found) &&
      mdl_sort(arena.heap, found.items, found.count, sizeof *found.items, deepest_first, NULL);
  for (size_t i = 0; ok && i < found.count; i++) {
    ok = report_once(self, &found.items[i]);
  }
  mdl_arena_free(&arena);
  return ok;
}

static bool differ(const double *a, const double *b, int64_t count) {
  return memcmp(a, b, (size_t)count * sizeof *a) != 0;
}

// A keyframe that sets no positions is qpos0 over again.
static bool is_new_pose(const mdl_model *m, int32_t key) {
  bool is_new = differ(m->key_qpos + key * m->nq, m->qpos0, m->nq);
  for (int32_t body = 0; m->nmocap && !is_new && body < m->nbody; body++) {
    const int64_t slot = key * m->nmocap + m->body_mocapid[body];
    is_new = m->body_mocapid[body] >= 0 &&
             (differ(m->key_mpos + 3 * slot, MDL_AT(m->body_pos, 3, body), 3) ||
              differ(m->key_mquat + 4 * slot, MDL_AT(m->body_quat, 4, body), 4));
  }
  return is_new;
}

bool mdl_check_contacts(const mdl_checked *checked, mdl_arena *scratch) {
  survey self = {.checked = checked, .model = checked->model, .scratch = scratch};
  bool ok = true;
  for (self.key = MDL_REFERENCE_POSE; ok && self.key < self.model->nkey; self.key++) {
    ok = (self.key >= 0 && !is_new_pose(self.model, self.key)) || check_pose(&self);
  }
  return ok;
}
