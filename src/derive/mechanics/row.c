// Jacobian rows, built by walking from a body towards the root of its tree.
#include "derive/mechanics/row.h"

#include "base/sort.h"
#include "derive/arrays.h"

bool mdl_row_init(mdl_row *row, mdl_arena *arena, const mdl_model *model) {
  const size_t dofs = (size_t)model->nv;
  *row = (mdl_row){
      .model = model,
      .heap = arena->heap,
      .dofs = mdl_arena_raw(arena, dofs, sizeof(int)),
      .values = MDL_NEW(arena, double, dofs),
      .held = MDL_NEW(arena, bool, dofs),
  };
  return row->dofs && row->values && row->held;
}

void mdl_row_clear(mdl_row *row) {
  for (int i = 0; i < row->count; i++) {
    row->values[row->dofs[i]] = 0;
    row->held[row->dofs[i]] = false;
  }
  row->count = 0;
}

static void hold_chain(mdl_row *row, int last) {
  const int *parents = row->model->dof_parentid;
  int added = 0;
  for (int dof = last; dof >= 0 && !row->held[dof]; dof = parents[dof]) {
    row->held[dof] = true;
    added++;
  }
  row->count += added;
  for (int i = 1, dof = last; i <= added; i++, dof = parents[dof]) {
    row->dofs[row->count - i] = dof;
  }
}

void mdl_row_hold_body(mdl_row *row, int body) { hold_chain(row, mdl_last_dof(row->model, body)); }

void mdl_row_hold_tendon(mdl_row *row, int tendon) {
  const mdl_model *model = row->model;
  for (int i = 0; i < model->tendon_num[tendon]; i++) {
    mdl_row_hold_body(row, mdl_wrap_body(model, model->tendon_adr[tendon] + i));
  }
}

static int order_ints(const void *a, const void *b, void *user) {
  (void)user;
  return *(const int *)a > *(const int *)b;
}

bool mdl_sort_columns(mdl_heap *heap, int *columns, int count) {
  for (int i = 1; i < count; i++) {
    if (columns[i - 1] > columns[i]) {
      return mdl_sort(heap, columns, (size_t)count, sizeof *columns, order_ints, NULL);
    }
  }
  return true;
}

bool mdl_row_columns(const mdl_row *row, int *columns, int address) {
  for (int i = 0; i < row->count; i++) {
    columns[address + i] = row->dofs[i];
  }
  return row->count == 0 || mdl_sort_columns(row->heap, columns + address, row->count);
}

void mdl_row_add(mdl_row *row, int dof, double value) {
  hold_chain(row, dof);
  row->values[dof] += value;
}

static void add_load_below(mdl_row *row, const mdl_kinematics *kinematics, const mdl_load *load,
                           int stop) {
  const mdl_model *model = row->model;
  const int last = mdl_last_dof(model, load->body);
  if (last == stop) {
    return;
  }
  double offset[3];
  mdl_sub3(offset, kinematics->origins[model->dof_treeid[last]], load->point);
  double referred[MDL_SPATIAL];
  mdl_copy3(referred, load->torque);
  mdl_copy3(referred + MDL_LINEAR, load->force);
  mdl_shift_load(referred, offset);
  hold_chain(row, last);
  for (int dof = last; dof != stop; dof = model->dof_parentid[dof]) {
    row->values[dof] += mdl_dot6(kinematics->axes[dof], referred);
  }
}

void mdl_row_add_load(mdl_row *row, const mdl_kinematics *kinematics, const mdl_load *load) {
  add_load_below(row, kinematics, load, -1);
}

int mdl_common_dof(const mdl_model *model, int first_body, int second_body) {
  int first = mdl_last_dof(model, first_body);
  int second = mdl_last_dof(model, second_body);
  while (first != second) {
    int *later = first > second ? &first : &second;
    *later = model->dof_parentid[*later];
  }
  return first;
}

void mdl_row_add_pair(mdl_row *row, const mdl_kinematics *kinematics, const mdl_load *load,
                      const mdl_load *reaction) {
  const int common = mdl_common_dof(row->model, load->body, reaction->body);
  add_load_below(row, kinematics, load, common);
  add_load_below(row, kinematics, reaction, common);
}

void mdl_row_add_span(mdl_row *row, const mdl_kinematics *kinematics, const mdl_body_span *span,
                      double scale) {
  if (span->bodies[0] == span->bodies[1]) {
    return;
  }
  double direction[3];
  mdl_sub3(direction, span->points[1], span->points[0]);
  mdl_make_unit(direction, 3);
  mdl_load ends[2];
  for (int i = 0; i < 2; i++) {
    ends[i] = (mdl_load){.body = span->bodies[i]};
    mdl_copy3(ends[i].point, span->points[i]);
    mdl_scale3(ends[i].force, direction, i ? scale : -scale);
  }
  mdl_row_add_pair(row, kinematics, &ends[0], &ends[1]);
}
