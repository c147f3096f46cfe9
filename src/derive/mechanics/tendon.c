// Following a tendon through its sites, obstacles and pulleys.
#include "derive/mechanics/tendon.h"

#include "base/rules.h"
#include "derive/arrays.h"
#include "derive/derive.h"
#include "derive/mechanics/wrap.h"

typedef struct tracer {
  const mdl_kinematics *kinematics;
  mdl_span_visitor *visit;
  void *user;
  double share;
  double length;
  bool started;        // whether the branch has had its first site
  mdl_body_span span;  // the last one, whose far end is where the path now stands
} tracer;

static void move_to(tracer *path, int body, const double point[3]) {
  path->span.bodies[1] = body;
  mdl_copy3(path->span.points[1], point);
  path->started = true;
}

static void line_to(tracer *path, int body, const double point[3]) {
  mdl_body_span *span = &path->span;
  span->bodies[0] = span->bodies[1];
  mdl_copy3(span->points[0], span->points[1]);
  move_to(path, body, point);
  path->length += mdl_distance3(span->points[0], span->points[1]) * path->share;
  if (path->visit) {
    path->visit(path->user, span, path->share);
  }
}

// One geom of a run that lies between two sites.
typedef struct obstacle_pass {
  mdl_obstacle obstacle;
  double side[3];
  double winding;
  mdl_arc arc;
  bool touches;
} obstacle_pass;

// 1 if a drum's hinge turns about its z axis, and -1 if against it.
static double drum_sense(const mdl_kinematics *kinematics, int geom, const mdl_world_pose *pose) {
  const int hinge = kinematics->model->body_jntadr[kinematics->model->geom_bodyid[geom]];
  const double axis[3] = {pose->mat[2], pose->mat[5], pose->mat[8]};
  return mdl_dot3(axis, kinematics->joints[hinge].axis);
}

static void describe_obstacle(obstacle_pass *pass, const mdl_kinematics *kinematics, int wrap) {
  const mdl_model *model = kinematics->model;
  const int geom = model->wrap_objid[wrap];
  pass->touches = false;
  pass->obstacle = (mdl_obstacle){
      .pose = mdl_geom_pose(model, kinematics->bodies, geom),
      .radius = MDL_AT(model->geom_size, 3, geom)[0],
      .cylinder = model->wrap_type[wrap] != MDL_WRAP_SPHERE,
      .side_winds = mdl_holds_in(model->release, MDL_RULE_SIDE_SITE_GIVES_WINDING),
  };
  if (model->wrap_type[wrap] == MDL_WRAP_SPOOL) {
    // Turning the drum forwards winds rope on, which then runs backwards from its anchor.
    const int at = model->jnt_qposadr[model->body_jntadr[model->geom_bodyid[geom]]];
    const double wound = model->wrap_prm[wrap] + kinematics->qpos[at] - model->qpos0[at];
    pass->winding = -wound * copysign(1, drum_sense(kinematics, geom, &pass->obstacle.pose));
    pass->obstacle.winding = &pass->winding;
  } else if (model->wrap_prm[wrap] >= 0) {
    mdl_site_position(pass->side, model, kinematics->bodies, (int)model->wrap_prm[wrap]);
    pass->obstacle.side = pass->side;
  }
}

// Lay the string round each geom in turn, between its neighbours, and return how far that moved it.
static double tighten(obstacle_pass *passes, int count, const double start[3],
                      const double end[3]) {
  double moved = 0;
  for (int i = 0; i < count; i++) {
    int next = i + 1;
    while (next < count && !passes[next].touches) {
      next++;
    }
    obstacle_pass *pass = &passes[i];
    const obstacle_pass before = *pass;
    pass->touches = mdl_wrap_around(&pass->arc, &pass->obstacle, start,
                                    next < count ? passes[next].arc.ends[0] : end);
    moved += pass->touches != before.touches ? 1
             : pass->touches                 ? mdl_distance3(pass->arc.ends[0], before.arc.ends[0])
                                             : 0;
    start = pass->touches ? pass->arc.ends[1] : start;
  }
  return moved;
}

static void pass_obstacles(tracer *path, int first, int count, const double destination[3]) {
  enum { MOST_SWEEPS = 200 };
  const double settled = 1e-13;
  const mdl_model *model = path->kinematics->model;
  obstacle_pass passes[MDL_LONGEST_WRAPPING_CHAIN];
  count = count < MDL_LONGEST_WRAPPING_CHAIN ? count : MDL_LONGEST_WRAPPING_CHAIN;
  for (int i = 0; i < count; i++) {
    describe_obstacle(&passes[i], path->kinematics, first + i);
    // A chain starts as the line through its side sites.
    passes[i].touches = count > 1 && passes[i].obstacle.side;
    if (passes[i].touches) {
      mdl_copy3(passes[i].arc.ends[0], passes[i].side);
    }
  }
  int sweeps = count > 1 ? MOST_SWEEPS : 1;
  while (tighten(passes, count, path->span.points[1], destination) > settled && --sweeps) {
  }
  for (int i = 0; i < count; i++) {
    if (passes[i].touches) {
      const int body = model->geom_bodyid[model->wrap_objid[first + i]];
      line_to(path, body, passes[i].arc.ends[0]);
      move_to(path, body, passes[i].arc.ends[1]);
      path->length += passes[i].arc.length * path->share;
    }
  }
}

const char *mdl_chain_problem(const mdl_kinematics *kinematics, int wrap, int other) {
  const double most_tilt = 1e-4;
  obstacle_pass own;
  obstacle_pass neighbour;
  describe_obstacle(&own, kinematics, wrap);
  describe_obstacle(&neighbour, kinematics, other);
  const mdl_world_pose *pose = &own.obstacle.pose;
  const double *frame = neighbour.obstacle.pose.mat;
  double local[3] = {frame[2], frame[5], frame[8]};
  mdl_matrix_apply_transposed(local, pose->mat, local);
  if (local[0] * local[0] + local[1] * local[1] > most_tilt * most_tilt) {
    return "have parallel axes";
  }
  if (!own.obstacle.side) {
    return NULL;
  }
  mdl_sub3(local, own.side, pose->pos);
  mdl_matrix_apply_transposed(local, pose->mat, local);
  const double radius = own.obstacle.radius;
  return local[0] * local[0] + local[1] * local[1] < radius * radius
             ? "each have their 'sidesite' outside them"
             : NULL;
}

bool mdl_wind_drum(const mdl_kinematics *kinematics, int wrap, double *angle) {
  const mdl_model *model = kinematics->model;
  const double parallel = 1 - 1e-6;
  const int geom = model->wrap_objid[wrap];
  const mdl_world_pose pose = mdl_geom_pose(model, kinematics->bodies, geom);
  const double sense = drum_sense(kinematics, geom, &pose);
  const bool to_site = model->wrap_type[wrap + 1] == MDL_WRAP_SITE;
  double anchor[3];
  double end[3];
  mdl_site_position(anchor, model, kinematics->bodies, model->wrap_objid[wrap - 1]);
  if (to_site) {
    mdl_site_position(end, model, kinematics->bodies, model->wrap_objid[wrap + 1]);
  } else {
    mdl_copy3(end, mdl_geom_pose(model, kinematics->bodies, model->wrap_objid[wrap + 1]).pos);
  }
  const double sign = -copysign(1, sense);
  *angle =
      sign * mdl_winding_between(&pose, anchor, end, sign * 2 * MDL_PI * model->wrap_prm[wrap]);
  return fabs(sense) > parallel;
}

static void reach_site(tracer *path, int wrap) {
  const mdl_model *model = path->kinematics->model;
  const int site = model->wrap_objid[wrap];
  double point[3];
  mdl_site_position(point, model, path->kinematics->bodies, site);
  if (!path->started) {
    move_to(path, model->site_bodyid[site], point);
    return;
  }
  int first = wrap;
  while (model->wrap_type[first - 1] != MDL_WRAP_SITE) {
    first--;
  }
  if (first < wrap) {
    pass_obstacles(path, first, wrap - first, point);
  }
  line_to(path, model->site_bodyid[site], point);
}

double mdl_tendon_trace(const mdl_kinematics *kinematics, int tendon, mdl_span_visitor *visit,
                        void *user) {
  const mdl_model *model = kinematics->model;
  tracer path = {.kinematics = kinematics, .visit = visit, .user = user, .share = 1};
  for (int i = 0; i < model->tendon_num[tendon]; i++) {
    const int wrap = model->tendon_adr[tendon] + i;
    if (model->wrap_type[wrap] == MDL_WRAP_PULLEY) {
      path.share = 1 / model->wrap_prm[wrap];
      path.started = false;
    } else if (model->wrap_type[wrap] == MDL_WRAP_SITE) {
      reach_site(&path, wrap);
    }
  }
  return path.length;
}

typedef struct gradient {
  const mdl_kinematics *kinematics;
  mdl_row *row;
  double scale;
} gradient;

static void add_to_gradient(void *user, const mdl_body_span *span, double share) {
  const gradient *sum = user;
  mdl_row_add_span(sum->row, sum->kinematics, span, share * sum->scale);
}

double mdl_tendon_length(const mdl_kinematics *kinematics, int tendon, mdl_row *row, double scale) {
  const mdl_model *model = kinematics->model;
  if (!mdl_tendon_is_fixed(model, tendon)) {
    gradient sum = {kinematics, row, scale};
    return mdl_tendon_trace(kinematics, tendon, row ? add_to_gradient : NULL, &sum);
  }
  double length = 0;
  for (int i = 0; i < model->tendon_num[tendon]; i++) {
    const int wrap = model->tendon_adr[tendon] + i;
    const int joint = model->wrap_objid[wrap];
    length += model->wrap_prm[wrap] * kinematics->qpos[model->jnt_qposadr[joint]];
    if (row) {
      mdl_row_add(row, model->jnt_dofadr[joint], model->wrap_prm[wrap] * scale);
    }
  }
  return length;
}
