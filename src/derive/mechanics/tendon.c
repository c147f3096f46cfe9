// Following a tendon through its sites, obstacles and pulleys.
#include "derive/mechanics/tendon.h"

#include "derive/arrays.h"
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

static void pass_obstacle(tracer *path, int wrap, const double destination[3]) {
  const mdl_model *model = path->kinematics->model;
  const mdl_world_pose *bodies = path->kinematics->bodies;
  const int geom = model->wrap_objid[wrap];
  mdl_obstacle obstacle = {
      .pose = mdl_geom_pose(model, bodies, geom),
      .radius = MDL_AT(model->geom_size, 3, geom)[0],
      .cylinder = model->wrap_type[wrap] == MDL_WRAP_CYLINDER,
  };
  double side[3];
  if (model->wrap_prm[wrap] >= 0) {
    mdl_site_position(side, model, bodies, (int)model->wrap_prm[wrap]);
    obstacle.side = side;
  }
  mdl_arc arc;
  if (mdl_wrap_around(&arc, &obstacle, path->span.points[1], destination)) {
    line_to(path, model->geom_bodyid[geom], arc.ends[0]);
    move_to(path, model->geom_bodyid[geom], arc.ends[1]);
    path->length += arc.length * path->share;
  }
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
  if (model->wrap_type[wrap - 1] != MDL_WRAP_SITE) {
    pass_obstacle(path, wrap - 1, point);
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
