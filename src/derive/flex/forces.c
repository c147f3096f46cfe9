// Reads the kinds of force off the arrays.
#include "derive/flex/forces.h"

#include "base/rules.h"
#include "derive/flex/edges.h"
#include "model/flags.h"

static bool has_bending(const mdl_model *model, int flex, int dim) {
  return mdl_flex_has_free_vertices(model, flex) && model->flex_dim[flex] == dim &&
         model->flex_bendingadr[flex] >= 0;
}

bool mdl_flex_is_bending_rod(const mdl_model *model, int flex) {
  return has_bending(model, flex, 1);
}

bool mdl_flex_is_bending_sheet(const mdl_model *model, int flex) {
  return has_bending(model, flex, 2);
}

bool mdl_flex_is_stretchy(const mdl_model *model, int flex) {
  const int address = model->flex_stiffnessadr[flex];
  return mdl_flex_has_free_vertices(model, flex) && model->flex_dim[flex] > 1 && address >= 0 &&
         model->flex_stiffness[address] != 0;
}

bool mdl_flex_is_elastic(const mdl_model *model, int flex) {
  if (model->flex_interp[flex]) {
    const bool stiff = model->flex_stiffnessadr[flex] >= 0 && model->flex_dim[flex] > 1 &&
                       (model->flex_edgeequality[flex] != MDL_FLEX_EQUALITY_STRAIN ||
                        mdl_holds_in(model->release, MDL_RULE_STRAIN_NEEDS_DISCRETE));
    return stiff || (model->flex_bendingadr[flex] >= 0 &&
                     (model->flex_dim[flex] > 1 || mdl_holds_in(model->release, MDL_RULE_RODS)));
  }
  const size_t bending = MDL_FLAP_BENDING_WIDTH * (size_t)model->flex_edgenum[flex];
  return mdl_flex_is_bending_rod(model, flex) || mdl_flex_is_stretchy(model, flex) ||
         (mdl_flex_is_bending_sheet(model, flex) &&
          !mdl_all_zero(model->flex_bending + model->flex_bendingadr[flex], bending));
}

bool mdl_flex_has_passive_contact(const mdl_model *model, int flex) {
  return model->flex_passive[flex] && !model->flex_rigid[flex] && model->flex_dim[flex] > 1 &&
         (!model->flex_interp[flex] || mdl_holds_in(model->release, MDL_RULE_PASSIVE_LATTICES)) &&
         !mdl_model_has_flag(model, "ipc");
}

bool mdl_body_slides_freely(const mdl_model *model, int body) {
  const int weld = model->body_weldid[body];
  bool slides =
      model->body_jntnum[weld] == 3 && mdl_last_dof(model, model->body_parentid[weld]) < 0;
  for (int i = 0; slides && i < 3; i++) {
    const int joint = model->body_jntadr[weld] + i;
    double error[3];
    mdl_copy3(error, MDL_AT(model->jnt_axis, 3, joint));
    error[i] -= 1;
    slides = model->jnt_type[joint] == MDL_JOINT_SLIDE && mdl_norm3(error) <= MDL_MINVAL;
  }
  return slides;
}

bool mdl_flex_slides_freely(const mdl_model *model, int flex) {
  for (int i = 0; i < mdl_flex_body_count(model, flex); i++) {
    const int body = mdl_flex_body(model, flex, i);
    if (mdl_last_dof(model, body) >= 0 && !mdl_body_slides_freely(model, body)) {
      return false;
    }
  }
  return true;
}
