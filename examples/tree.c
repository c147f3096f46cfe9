// Print a robot's tree of bodies, with their joints, masses and heights.
// Usage: tree MODEL
#include <libmodel.h>
#include <stdio.h>
#include <stdlib.h>

#include "report.h"

static void print_tree(const mdl_model *model, const mdl_pose *poses) {
  const int32_t *parents = mdl_model_ints(model, "body_parentid");
  const int32_t *first_joints = mdl_model_ints(model, "body_jntadr");
  const int32_t *joint_counts = mdl_model_ints(model, "body_jntnum");
  const double *masses = mdl_model_doubles(model, "body_mass");
  // Bodies are numbered depth first, and body 0 is the world.
  for (int32_t body = 1; body < mdl_model_element_count(model, "body"); body++) {
    for (int32_t above = parents[body]; above != 0; above = parents[above]) {
      printf("  ");
    }
    printf("%s: %.3g kg at %.2f m", mdl_model_element_name(model, "body", body), masses[body],
           poses[body].position[2]);
    for (int32_t i = 0; i < joint_counts[body]; i++) {
      printf(" [%s]", mdl_model_element_name(model, "joint", first_joints[body] + i));
    }
    printf("\n");
  }
}

int main(int argc, char **argv) {
  if (argc != 2) {
    (void)fputs("usage: tree MODEL\n", stderr);
    return EXIT_FAILURE;
  }
  mdl_diags *diags = mdl_diags_new();
  mdl_model *model = mdl_model_load(argv[1], NULL, diags);
  mdl_pose *poses = model ? calloc((size_t)mdl_model_size(model, "nbody"), sizeof *poses) : NULL;
  const bool ok = poses && mdl_model_poses(model, "body", MDL_REFERENCE_POSE, poses, NULL, diags);
  if (ok) {
    print_tree(model, poses);
  }
  free(poses);
  mdl_model_free(model);
  report(diags);
  return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
