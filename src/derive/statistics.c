// The typical sizes, masses and inertias of a model, which scale its solver and its drawing.
#include "base/rules.h"
#include "derive/mechanics/tendon.h"
#include "derive/steps.h"

// MuJoCo's values for a model too empty to measure, and its bounds on lengths.
static const double default_extent = 2;
static const double default_size = 0.2;
static const double least_length = 1e-5;
static const double far_away = 1e10;

typedef struct box {
  double lower[3];
  double upper[3];
} box;

static box empty_box(void) {
  return (box){{far_away, far_away, far_away}, {-far_away, -far_away, -far_away}};
}

static void raise_to(double *value, double least) { *value = least > *value ? least : *value; }

static void enclose(box *bounds, const double center[3], double radius) {
  for (int i = 0; i < 3; i++) {
    const double lowest = center[i] - radius;
    bounds->lower[i] = lowest < bounds->lower[i] ? lowest : bounds->lower[i];
    raise_to(&bounds->upper[i], center[i] + radius);
  }
}

// Planes have no bounding sphere, and count for a tenth of their drawn size.
static double counted_radius(const mdl_model *model, int geom) {
  const double share = 0.1;
  const double small = 0.01;
  if (model->geom_type[geom] != MDL_GEOM_PLANE) {
    return fmax(model->geom_rbound[geom], 0);
  }
  const double *size = MDL_AT(model->geom_size, 3, geom);
  if (mdl_all_zero(size, 2)) {
    return mdl_holds_in(model->release, MDL_RULE_SMALL_ENDLESS_PLANE) ? small : 1;
  }
  return share * fmax(size[0], size[1]);
}

// Enclose everything that has a position, and let each body reach from its centre of mass to its
// geoms and to the joints at both its ends.
static box survey(const mdl_kinematics *kinematics, double *reach) {
  const mdl_model *model = kinematics->model;
  box bounds = empty_box();
  for (int body = 1; body < model->nbody; body++) {
    enclose(&bounds, kinematics->bodies[body].pos, 0);
    enclose(&bounds, kinematics->centers[body], 0);
  }
  for (int joint = 0; joint < model->njnt; joint++) {
    const double *anchor = kinematics->joints[joint].anchor;
    const int body = model->jnt_bodyid[joint];
    const int parent = model->body_parentid[body];
    enclose(&bounds, anchor, 0);
    raise_to(&reach[body], mdl_distance3(kinematics->centers[body], anchor));
    raise_to(&reach[parent], mdl_distance3(kinematics->centers[parent], anchor));
  }
  for (int site = 0; site < model->nsite; site++) {
    double pos[3];
    mdl_site_position(pos, model, kinematics->bodies, site);
    enclose(&bounds, pos, 0);
  }
  for (int geom = 0; geom < model->ngeom; geom++) {
    const mdl_world_pose pose = mdl_geom_pose(model, kinematics->bodies, geom);
    const int body = model->geom_bodyid[geom];
    enclose(&bounds, pose.pos, counted_radius(model, geom));
    if (model->geom_rbound[geom] > 0) {
      raise_to(&reach[body],
               model->geom_rbound[geom] + mdl_distance3(kinematics->centers[body], pose.pos));
    }
  }
  return bounds;
}

static void reach_along_edges(const mdl_model *model, int flex, double *reach) {
  const int *bodies = model->flex_vertbodyid + model->flex_vertadr[flex];
  for (int i = 0; i < model->flex_edgenum[flex]; i++) {
    const int edge = model->flex_edgeadr[flex] + i;
    const int *ends = MDL_AT(model->flex_edge, 2, edge);
    raise_to(&reach[bodies[ends[0]]], model->flexedge_length0[edge]);
    raise_to(&reach[bodies[ends[1]]], model->flexedge_length0[edge]);
  }
}

static double farthest_corner(const box *bounds, const double from[3]) {
  double offset[3];
  for (int i = 0; i < 3; i++) {
    offset[i] = fmax(from[i] - bounds->lower[i], bounds->upper[i] - from[i]);
  }
  return mdl_norm3(offset);
}

// The nodes of a flex in runs, each with a box, so that a search can pass over most of them.
typedef struct node_runs {
  const mdl_world_pose *poses;
  const int *bodies;
  int count;
  int run_length;
  box *boxes;
} node_runs;

static const double *node_position(const node_runs *nodes, int node) {
  return nodes->poses[nodes->bodies[node]].pos;
}

// `farthest` holds a guess, and receives the answer.
static double distance_to_farthest(const node_runs *nodes, const double from[3], int *farthest) {
  double most = mdl_distance3(from, node_position(nodes, *farthest));
  for (int first = 0; first < nodes->count; first += nodes->run_length) {
    if (farthest_corner(&nodes->boxes[first / nodes->run_length], from) <= most) {
      continue;
    }
    for (int node = first; node < first + nodes->run_length && node < nodes->count; node++) {
      const double distance = mdl_distance3(from, node_position(nodes, node));
      if (distance > most) {
        most = distance;
        *farthest = node;
      }
    }
  }
  return most;
}

// The node of an interpolated flex reaches to every other.
static bool reach_across_nodes(mdl_derivation *work, int flex, double *reach) {
  const mdl_model *model = work->model;
  const int count = model->flex_nodenum[flex];
  const int run_length = (int)sqrt(count) + 1;
  const node_runs nodes = {work->kinematics.bodies,
                           model->flex_nodebodyid + model->flex_nodeadr[flex], count, run_length,
                           MDL_NEW(&work->arena, box, (size_t)run_length)};
  if (!nodes.boxes) {
    return false;
  }
  for (int node = 0; node < count; node++) {
    if (node % run_length == 0) {
      nodes.boxes[node / run_length] = empty_box();
    }
    enclose(&nodes.boxes[node / run_length], node_position(&nodes, node), 0);
  }
  int farthest = 0;
  for (int node = 0; node < count; node++) {
    raise_to(&reach[nodes.bodies[node]],
             distance_to_farthest(&nodes, node_position(&nodes, node), &farthest));
  }
  return true;
}

static void average_bodies(mdl_model *model, double *reach) {
  double size = 0;
  double mass = 0;
  for (int body = 1; body < model->nbody; body++) {
    raise_to(&reach[body], least_length);
    size += reach[body];
    mass += model->body_mass[body];
  }
  const double count = (double)(model->nbody - 1);
  model->stat.meansize = count > 0 ? size / count : default_size;
  model->stat.meanmass = count > 0 ? mass / count : 1;
}

static void set_extent(mdl_model *model, const box *bounds) {
  double longest = least_length;
  for (int i = 0; i < 3; i++) {
    model->stat.center[i] = (bounds->lower[i] + bounds->upper[i]) / 2;
    raise_to(&longest, bounds->upper[i] - bounds->lower[i]);
  }
  // MuJoCo looks only at x to see whether the box has anything in it.
  model->stat.extent = bounds->upper[0] > bounds->lower[0] ? longest : default_extent;
  raise_to(&model->stat.extent, 2 * model->stat.meansize);
}

// Of the mass matrix.
static double trace(mdl_derivation *work) {
  const mdl_model *model = work->model;
  mdl_row *row = &work->row;
  double sum = 0;
  for (int dof = 0; dof < model->nv; dof++) {
    sum += model->dof_M0[dof];
  }
  for (int tendon = 0; tendon < model->ntendon; tendon++) {
    const double armature = work->mass.tendon_armature[tendon];
    mdl_row_clear(row);
    if (armature != 0) {
      mdl_tendon_length(&work->kinematics, tendon, row, 1);
    }
    for (int i = 0; i < row->count; i++) {
      sum += armature * row->values[row->dofs[i]] * row->values[row->dofs[i]];
    }
  }
  return sum;
}

static bool dof_rotates(const mdl_model *model, int dof) {
  const int joint = model->dof_jntid[dof];
  const int type = model->jnt_type[joint];
  return type == MDL_JOINT_FREE ? dof >= model->jnt_dofadr[joint] + 3 : type != MDL_JOINT_SLIDE;
}

bool mdl_derive_statistics(mdl_derivation *work) {
  mdl_model *model = work->model;
  double *reach = MDL_NEW(&work->arena, double, (size_t)model->nbody);
  if (!reach) {
    return false;
  }
  const box bounds = survey(&work->kinematics, reach);
  for (int flex = 0; flex < model->nflex; flex++) {
    if (!model->flex_interp[flex]) {
      reach_along_edges(model, flex, reach);
    } else if (!reach_across_nodes(work, flex, reach)) {
      return false;
    }
  }
  average_bodies(model, reach);
  set_extent(model, &bounds);
  for (int dof = 0; dof < model->nv; dof++) {
    model->dof_length[dof] = dof_rotates(model, dof) ? reach[model->dof_bodyid[dof]] : 1;
  }
  model->stat.meaninertia = model->nv ? trace(work) / (double)model->nv : 1;
  return true;
}
