// The sparsity of the Jacobians of flex edges and vertices. Every flex with free vertices reserves
// room in both; only one that uses a Jacobian gets its rows.
#include "base/rules.h"
#include "derive/flex/edges.h"
#include "derive/flex/sheet.h"
#include "derive/steps.h"

// The edges at each vertex of one flex, all counted within it.
typedef struct incidence {
  int *starts;
  int *counts;
  int *edges;
} incidence;

static const int *edge_ends(const mdl_model *model, int flex, int edge) {
  return MDL_AT(model->flex_edge, 2, model->flex_edgeadr[flex] + edge);
}

// Fill `lists`, whose counts are zero, from entry `start` of its edges.
static void list_edges(const incidence *lists, const mdl_model *model, int flex, int start) {
  for (int edge = 0; edge < model->flex_edgenum[flex]; edge++) {
    lists->counts[edge_ends(model, flex, edge)[0]]++;
    lists->counts[edge_ends(model, flex, edge)[1]]++;
  }
  for (int vertex = 0; vertex < model->flex_vertnum[flex]; vertex++) {
    lists->starts[vertex] = start;
    start += lists->counts[vertex];
    lists->counts[vertex] = 0;
  }
  for (int edge = 0; edge < model->flex_edgenum[flex]; edge++) {
    for (int i = 0; i < 2; i++) {
      const int vertex = edge_ends(model, flex, edge)[i];
      lists->edges[lists->starts[vertex] + lists->counts[vertex]++] = edge;
    }
  }
}

static void hold_edge(mdl_row *row, int flex, int edge) {
  const int *ends = edge_ends(row->model, flex, edge);
  mdl_row_hold_body(row, mdl_flex_body(row->model, flex, ends[0]));
  mdl_row_hold_body(row, mdl_flex_body(row->model, flex, ends[1]));
}

static void hold_neighborhood(mdl_row *row, const incidence *lists, int flex, int vertex) {
  for (int i = 0; i < lists->counts[vertex]; i++) {
    hold_edge(row, flex, lists->edges[lists->starts[vertex] + i]);
  }
}

static bool reserve_rows(mdl_derivation *work, int flex) {
  mdl_model *model = work->model;
  mdl_row *row = &work->row;
  const size_t vertices = (size_t)model->flex_vertnum[flex];
  const incidence lists = {
      .starts = MDL_NEW(&work->arena, int, vertices),
      .counts = MDL_NEW(&work->arena, int, vertices),
      .edges = MDL_NEW(&work->arena, int, 2 * (size_t)model->flex_edgenum[flex]),
  };
  if (!lists.starts || !lists.counts || !lists.edges) {
    return false;
  }
  list_edges(&lists, model, flex, 0);
  for (int edge = 0; edge < model->flex_edgenum[flex] && model->nJfe <= INT32_MAX; edge++) {
    mdl_row_clear(row);
    hold_edge(row, flex, edge);
    model->nJfe += row->count;
  }
  const int constrainable = mdl_model_has(model, MDL_ARRAY_FLEXVERT_J_COLIND) ? (int)vertices : 0;
  for (int vertex = 0; vertex < constrainable && model->nJfv <= INT32_MAX; vertex++) {
    mdl_row_clear(row);
    mdl_row_hold_body(row, mdl_flex_body(model, flex, vertex));
    hold_neighborhood(row, &lists, flex, vertex);
    model->nJfv += row->count;
  }
  return mdl_derivation_fits(work, model->nJfe, "the Jacobian of the flex edges") &&
         mdl_derivation_fits(work, 2 * model->nJfv, "the Jacobian of the flex vertices");
}

// MuJoCo starts a row where the one before it ends, even if that one was left out.
static int address_after(const int *addresses, const int *counts, int row) {
  return row ? addresses[row - 1] + counts[row - 1] : 0;
}

static bool fill_edge_rows(mdl_model *model, int flex, mdl_row *row) {
  for (int i = 0; i < model->flex_edgenum[flex]; i++) {
    const int edge = model->flex_edgeadr[flex] + i;
    const int address = address_after(model->flexedge_J_rowadr, model->flexedge_J_rownnz, edge);
    mdl_row_clear(row);
    hold_edge(row, flex, i);
    model->flexedge_J_rowadr[edge] = address;
    model->flexedge_J_rownnz[edge] = row->count;
    if (!mdl_row_columns(row, model->flexedge_J_colind, address)) {
      return false;
    }
  }
  return true;
}

static void skip_edge_rows(mdl_model *model, int flex) {
  for (int i = 0; i < model->flex_edgenum[flex]; i++) {
    const int edge = model->flex_edgeadr[flex] + i;
    model->flexedge_J_rowadr[edge] =
        address_after(model->flexedge_J_rowadr, model->flexedge_J_rownnz, edge);
  }
}

// A vertex has two rows, for the two invariants of its strain.
static bool fill_vertex_rows(mdl_model *model, int flex, const incidence *lists, mdl_row *row) {
  int *addresses = model->flexvert_J_rowadr;
  int *counts = model->flexvert_J_rownnz;
  int next = 2 * model->flex_vertadr[flex];
  for (int vertex = 0; vertex < model->flex_vertnum[flex]; vertex++) {
    mdl_row_clear(row);
    hold_neighborhood(row, lists, flex, vertex);
    for (int i = 0; i < 2; i++, next++) {
      addresses[next] = address_after(addresses, counts, next);
      counts[next] = row->count;
      if (!mdl_row_columns(row, model->flexvert_J_colind, addresses[next])) {
        return false;
      }
    }
  }
  if (next < 2 * model->nflexvert) {
    addresses[next] = address_after(addresses, counts, next);
  }
  return true;
}

// `listed` counts the entries of flex_vertedge that are in use.
static bool constrain_vertices(mdl_derivation *work, int flex, int *listed) {
  mdl_model *model = work->model;
  const int first = model->flex_vertadr[flex];
  const incidence lists = {model->flex_vertedgeadr + first, model->flex_vertedgenum + first,
                           model->flex_vertedge};
  list_edges(&lists, model, flex, *listed);
  *listed += 2 * model->flex_edgenum[flex];
  return fill_vertex_rows(model, flex, &lists, &work->row) && mdl_sheet_metric(work, flex);
}

// `taken` is where the rows of the earlier flexes end, and is moved past these.
static void warn_of_overlap(const mdl_derivation *work, int flex, const int *addresses,
                            const int *counts, int rows, int *taken) {
  const int end = address_after(addresses, counts, rows);
  if (rows && addresses[0] < *taken && end > addresses[0]) {
    mdl_report(work->context->diags, MDL_W_SURPRISE,
               mdl_locate(&work->settings->locator, MDL_OBJ_FLEX, flex, NULL),
               "MuJoCo mixes up the forces on this flex with those on an earlier one, because a "
               "flex between them has another kind of constraint, or none");
    mdl_hint(work->context->diags, "write flexes with the same kind next to each other");
  }
  *taken = end > *taken ? end : *taken;
}

static void warn_of_overlaps(const mdl_derivation *work) {
  const mdl_model *model = work->model;
  int edges_taken = 0;
  int vertices_taken = 0;
  for (int flex = 0; flex < model->nflex; flex++) {
    const int edge = model->flex_edgeadr[flex];
    const int vertex_row = 2 * model->flex_vertadr[flex];
    warn_of_overlap(work, flex, model->flexedge_J_rowadr + edge, model->flexedge_J_rownnz + edge,
                    model->flex_edgenum[flex], &edges_taken);
    warn_of_overlap(work, flex, model->flexvert_J_rowadr + vertex_row,
                    model->flexvert_J_rownnz + vertex_row, 2 * model->flex_vertnum[flex],
                    &vertices_taken);
  }
}

bool mdl_derive_flex_patterns(mdl_derivation *work) {
  mdl_model *model = work->model;
  for (int flex = 0; flex < model->nflex; flex++) {
    if (mdl_flex_has_free_vertices(model, flex) && !reserve_rows(work, flex)) {
      return false;
    }
  }
  if (!mdl_model_allocate(model)) {
    return false;
  }
  bool ok = true;
  int listed = 0;
  for (int flex = 0; flex < model->nflex; flex++) {
    const int constraint = model->flex_edgeequality[flex];
    const bool deforms = mdl_flex_has_free_vertices(model, flex);
    if (deforms &&
        (constraint != MDL_FLEX_EQUALITY_FALSE || mdl_flex_has_edge_forces(model, flex))) {
      ok = fill_edge_rows(model, flex, &work->row) && ok;
    } else if (mdl_holds_in(model->release, MDL_RULE_FLEX_ROWS_PACKED)) {
      skip_edge_rows(model, flex);
    }
    if (model->flex_dim[flex] == 2 && constraint == MDL_FLEX_EQUALITY_VERT) {
      ok = (!deforms || constrain_vertices(work, flex, &listed)) && ok;
      mdl_sheet_face_up(model, flex);
    }
  }
  warn_of_overlaps(work);
  return ok;
}
