// Follows addresses and ids through the descriptor tables.
#include "model/rows.h"

#include "mjcf_enums.h"

int64_t mdl_member_integer(const mdl_model *model, const mdl_member *member, int64_t index) {
  const void *data = mdl_member_data(model, member);
  return member->type == MDL_SCALAR_INT64 ? ((const int64_t *)data)[index]
                                          : ((const int32_t *)data)[index];
}

double mdl_member_real(const mdl_model *model, const mdl_member *member, int64_t index) {
  const void *data = mdl_member_data(model, member);
  switch (member->type) {
    case MDL_SCALAR_DOUBLE:
      return ((const double *)data)[index];
    case MDL_SCALAR_FLOAT:
      return ((const float *)data)[index];
    case MDL_SCALAR_INT32:
    case MDL_SCALAR_INT64:
      return (double)mdl_member_integer(model, member, index);
    default:
      return ((const uint8_t *)data)[index];
  }
}

mdl_number_text mdl_member_text(const mdl_model *model, const mdl_member *member, int64_t index) {
  mdl_number_text number;
  const double value = mdl_member_real(model, member, index);
  if (member->type == MDL_SCALAR_DOUBLE) {
    mdl_print_double(number.text, value);
  } else if (member->type == MDL_SCALAR_FLOAT) {
    mdl_print_float(number.text, (float)value);
  } else if (member->item_size == 1) {
    mdl_print_int64(number.text, (int64_t)value);
  } else {
    mdl_print_int64(number.text, mdl_member_integer(model, member, index));
  }
  return number;
}

static int64_t product_of_factors(const mdl_model *model, const mdl_member *member, int64_t index) {
  int64_t product = 1;
  for (size_t i = 0; i < member->factor_count; i++) {
    const int32_t factor = ((const int32_t *)model->arrays[member->factors[i]])[index];
    if (factor < 0 || __builtin_mul_overflow(product, factor, &product)) {
      return -1;
    }
  }
  return product;
}

static int64_t next_address(const mdl_model *model, const mdl_member *addresses, int64_t index) {
  for (int64_t next = index + 1; next < model->sizes[addresses->rows]; next++) {
    const int64_t address = mdl_member_integer(model, addresses, next);
    if (address >= 0) {
      return address;
    }
  }
  return model->sizes[addresses->target];
}

mdl_rows mdl_member_run(const mdl_model *model, const mdl_member *addresses, int64_t index) {
  mdl_rows run = {.first = mdl_member_integer(model, addresses, index)};
  if (addresses->factor_count) {
    run.count = product_of_factors(model, addresses, index);
  } else if (run.first >= 0) {
    run.count =
        addresses->most ? addresses->most : next_address(model, addresses, index) - run.first;
  } else if (!addresses->optional) {
    run.count = -1;
  }
  return run;
}

mdl_size_id mdl_owning_size(mdl_size_id size) {
  while (mdl_size_table[size].owner != MDL_ARRAY_NONE) {
    size = mdl_array_table[mdl_size_table[size].owner].rows;
  }
  return size;
}

mdl_rows mdl_owned_rows(const mdl_model *model, mdl_size_id size, mdl_size_id owner, int64_t row) {
  mdl_rows rows = {.first = row, .count = 1};
  while (owner != size) {
    const mdl_member *addresses = &mdl_array_table[mdl_size_table[size].owner];
    while (addresses->rows != owner) {
      addresses = &mdl_array_table[mdl_size_table[addresses->rows].owner];
    }
    mdl_rows joined = {0};
    for (int64_t parent = rows.first; parent < rows.first + rows.count; parent++) {
      const mdl_rows run = mdl_member_run(model, addresses, parent);
      if (run.count) {
        joined.first = joined.count ? joined.first : run.first;
        joined.count = run.first + run.count - joined.first;
      }
    }
    rows = joined;
    owner = addresses->target;
  }
  return rows;
}

mdl_owner mdl_row_owner(const mdl_model *model, mdl_size_id size, int64_t row) {
  const mdl_size_id top = mdl_owning_size(size);
  const mdl_entity entity = mdl_size_table[top].entity;
  for (int32_t id = 0; entity != MDL_ENTITY_NONE && id < model->sizes[top]; id++) {
    const mdl_rows rows = mdl_owned_rows(model, size, top, id);
    if (row >= rows.first && row < rows.first + rows.count) {
      return (mdl_owner){.entity = entity, .id = id, .row = row - rows.first};
    }
  }
  return (mdl_owner){.entity = MDL_ENTITY_NONE, .row = row};
}

mdl_size_id mdl_object_size(int32_t object_type) {
  for (mdl_entity entity = 0; entity < MDL_ENTITY_COUNT; entity++) {
    if (mdl_entity_table[entity].object_type == object_type) {
      return mdl_entity_table[entity].count;
    }
  }
  if (object_type == MDL_OBJ_XBODY) {
    return MDL_SIZE_NBODY;
  }
  return object_type == MDL_OBJ_DOF ? MDL_SIZE_NV : MDL_SIZE_NONE;
}

static mdl_size_id equality_target(const mdl_model *model, int64_t equality) {
  switch (model->eq_type[equality]) {
    case MDL_EQ_CONNECT:
    case MDL_EQ_WELD:
      return mdl_object_size(model->eq_objtype[equality]);
    case MDL_EQ_JOINT:
      return MDL_SIZE_NJNT;
    case MDL_EQ_TENDON:
      return MDL_SIZE_NTENDON;
    default:
      return MDL_SIZE_NFLEX;
  }
}

static mdl_size_id wrap_target(int32_t type) {
  switch (type) {
    case MDL_WRAP_JOINT:
      return MDL_SIZE_NJNT;
    case MDL_WRAP_SITE:
      return MDL_SIZE_NSITE;
    case MDL_WRAP_SPHERE:
    case MDL_WRAP_CYLINDER:
    case MDL_WRAP_SPOOL:
      return MDL_SIZE_NGEOM;
    default:
      return MDL_SIZE_NONE;
  }
}

static mdl_size_id transmission_target(const mdl_model *model, int64_t index) {
  const int64_t actuator = index / 2;
  const bool second = index % 2;
  switch (model->actuator_trntype[actuator]) {
    case MDL_TRN_JOINT:
    case MDL_TRN_JOINTINPARENT:
      return second ? MDL_SIZE_NONE : MDL_SIZE_NJNT;
    case MDL_TRN_TENDON:
      return second ? MDL_SIZE_NONE : MDL_SIZE_NTENDON;
    case MDL_TRN_BODY:
      return second ? MDL_SIZE_NONE : MDL_SIZE_NBODY;
    case MDL_TRN_SITE:
    case MDL_TRN_SLIDERCRANK:
      return MDL_SIZE_NSITE;
    case MDL_TRN_SO3:
      return model->actuator_trnid[(2 * actuator) + 1] == -1 ? MDL_SIZE_NJNT : MDL_SIZE_NSITE;
    default:
      return MDL_SIZE_NONE;
  }
}

mdl_size_id mdl_member_target(const mdl_model *model, const mdl_member *ids, int64_t index) {
  ids = mdl_member_form(model, ids);
  if (ids->link != MDL_LINK_VARIES) {
    return ids->link == MDL_LINK_INDEX ? ids->target : MDL_SIZE_NONE;
  }
  switch (ids->id) {
    case MDL_ARRAY_GEOM_DATAID:
      return model->geom_type[index] == MDL_GEOM_HFIELD ? MDL_SIZE_NHFIELD : MDL_SIZE_NMESH;
    case MDL_ARRAY_EQ_OBJ1ID:
    case MDL_ARRAY_EQ_OBJ2ID:
      return equality_target(model, index);
    case MDL_ARRAY_WRAP_OBJID:
      return wrap_target(model->wrap_type[index]);
    case MDL_ARRAY_ACTUATOR_TRNID:
      return transmission_target(model, index);
    case MDL_ARRAY_SENSOR_OBJID:
      return mdl_object_size(model->sensor_objtype[index]);
    case MDL_ARRAY_SENSOR_REFID:
      return mdl_object_size(model->sensor_reftype[index]);
    default:
      return mdl_object_size(model->tuple_objtype[index]);
  }
}

void mdl_index_trees(mdl_model *model) {
  for (int body = 0; body < model->nbody; body++) {
    const int tree = model->body_treeid[body];
    if (tree < 0) {
      continue;
    }
    if (model->tree_bodynum[tree]++ == 0) {
      model->tree_bodyadr[tree] = body;
      model->tree_dofadr[tree] = model->body_dofadr[body];
    }
    model->tree_dofnum[tree] += model->body_dofnum[body];
  }
}
