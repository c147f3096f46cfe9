// The implicit integrators. With damping and actuation off, all that they add is the derivative C
// of the bias with respect to velocity: the acceleration a becomes the x of x + h inv(M) C x = a.
#include "derive/lengthrange/trial.h"

// The fast variant keeps C only for a free body that carries no other mass.
static bool is_implicit(const mdl_model *model, int tree) {
  const int root = model->tree_bodyadr[tree];
  if (model->opt.integrator != MDL_INTEGRATOR_IMPLICITFAST) {
    return model->opt.integrator == MDL_INTEGRATOR_IMPLICIT;
  }
  return model->jnt_type[model->body_jntadr[root]] == MDL_JOINT_FREE &&
         model->tree_dofnum[tree] == model->body_dofnum[root] &&
         model->body_subtreemass[root] == model->body_mass[root];
}

typedef struct dof_range {
  int first;
  int end;
} dof_range;

static double dot(dof_range dofs, const double *a, const double *b) {
  double sum = 0;
  for (int dof = dofs.first; dof < dofs.end; dof++) {
    sum += a[dof] * b[dof];
  }
  return sum;
}

// out = x + h inv(M) C x. The bias is quadratic, so a central difference of any width is exact.
static void apply(mdl_trial *trial, int tree, dof_range dofs, const double *x, double *out) {
  double *probe = trial->scratch[0];
  const double size = fmax(sqrt(dot(dofs, x, x)), MDL_MINVAL);
  memset(out + dofs.first, 0, (size_t)(dofs.end - dofs.first) * sizeof *out);
  for (int sign = -1; sign <= 1; sign += 2) {
    for (int dof = dofs.first; dof < dofs.end; dof++) {
      probe[dof] = trial->velocity[dof] + sign * x[dof] / size;
    }
    mdl_trial_add_bias(trial, tree, probe, sign * trial->timestep * size / 2, out);
  }
  mdl_mass_solve(&trial->mass, tree, out);
  for (int dof = dofs.first; dof < dofs.end; dof++) {
    out[dof] += x[dof];
  }
}

// The operator is close to the identity, so steps along the residual converge quickly.
void mdl_trial_make_implicit(mdl_trial *trial, int tree) {
  enum { MAX_ITERATIONS = 100 };
  const double tolerance = 1e-10;
  const mdl_model *model = trial->model;
  if (!is_implicit(model, tree)) {
    return;
  }
  const dof_range dofs = {model->tree_dofadr[tree],
                          model->tree_dofadr[tree] + model->tree_dofnum[tree]};
  double *x = trial->acceleration;
  double *residual = trial->scratch[1];
  double *image = trial->scratch[2];
  const double enough = tolerance * tolerance * dot(dofs, x, x);
  for (int dof = dofs.first; dof < dofs.end; dof++) {
    residual[dof] = x[dof];
    x[dof] = 0;
  }
  for (int i = 0; i < MAX_ITERATIONS && !(dot(dofs, residual, residual) <= enough); i++) {
    apply(trial, tree, dofs, residual, image);
    const double step = dot(dofs, residual, image) / dot(dofs, image, image);
    for (int dof = dofs.first; dof < dofs.end; dof++) {
      x[dof] += step * residual[dof];
      residual[dof] -= step * image[dof];
    }
  }
}
