// Inputs whose cost grows faster than their size are cheap, or are refused before it is paid. A low
// max_memory shows that: work that went ahead would end at that limit, not at the expected one.
#include <stdio.h>
#include <string.h>

#include "base/buffer.h"
#include "spec/capacity.h"
#include "support/command.h"
#include "support/files.h"
#include "support/mjcf.h"

enum { MOST_RUNS = 8, PIECE_SIZE = 256, MIB = 1 << 20, LOW_MEMORY = 64 * MIB, LONG_NAME = 50000 };

// Text that is repeated, with the number of the round in place of its first '#'.
typedef struct run {
  const char *text;
  int times;
} run;

typedef run recipe[MOST_RUNS];

static const char *write_model(const char *name, const recipe runs) {
  test_env *env = test_env_new(NULL);
  mdl_buffer text = {.heap = &env->heap};
  mdl_buffer_string(&text, "<mujoco>");
  for (const run *each = runs; each < runs + MOST_RUNS && each->text; each++) {
    const char *mark = strchr(each->text, '#');
    for (int round = 0; round < each->times; round++) {
      char piece[PIECE_SIZE];
      if (mark) {
        (void)snprintf(piece, sizeof piece, "%.*s%d%s", (int)(mark - each->text), each->text, round,
                       mark + 1);
      }
      mdl_buffer_string(&text, mark ? piece : each->text);
    }
  }
  mdl_buffer_string(&text, "</mujoco>");
  const char *path = test_scratch_text(name, mdl_buffer_text(&text));
  mdl_buffer_free(&text);
  test_env_free(env);
  return path;
}

static void assert_refused(const char *path, mdl_options options, const char *words) {
  mdl_diags *diags = mdl_diags_new();
  ck_assert_ptr_null(mdl_model_load(path, &options, diags));
  ASSERT_DIAG(diags, "limit", words, 0);
  ck_assert_uint_gt(test_find_diag(diags, "limit", words, 0)->place.line, 0);
  mdl_diags_free(diags);
}

// The caller frees the model.
static mdl_model *load(const char *path, mdl_options options) {
  mdl_diags *diags = mdl_diags_new();
  mdl_model *model = mdl_model_load(path, &options, diags);
  ck_assert_msg(model, "%s", test_render(diags));
  mdl_diags_free(diags);
  return model;
}

#define ATTACHMENTS(count)                                            \
  {"<asset><model name='m' file='part.xml'/></asset><worldbody>", 1}, \
      {"<attach model='m' body='b' prefix='p#_'/>", count}, {         \
    "</worldbody>", 1                                                 \
  }
#define PART "<worldbody><body name='b'/><site name='s'/></worldbody>"

static const struct {
  const char *words;
  recipe model;
  recipe part;
} costly[] = {
    {"nested replicates of count 1", .model = {{"<worldbody>", 1},
                                               {"<replicate count='1'><site name='s#_'/>", 2490},
                                               {"</replicate>", 2490},
                                               {"</worldbody>", 1}}},
    {"nested replicates of count 1", .model = {{"<worldbody>", 1},
                                               {"<replicate count='1'>", 100},
                                               {"<replicate count='500000'><site/></replicate>", 1},
                                               {"</replicate>", 100},
                                               {"</worldbody>", 1}}},
    {"bytes of names", .model = {{"<worldbody><replicate count='1000000'><site name='", 1},
                                 {"x", LONG_NAME},
                                 {"'/></replicate></worldbody>", 1}}},
    {"bytes of names", .model = {{"<worldbody><replicate count='1000000' sep='", 1},
                                 {"x", LONG_NAME},
                                 {"'/></worldbody>", 1}}},
    {"bytes of names",
     .model = {{"<worldbody><flexcomp dim='2' count='200 200 1' spacing='1 1 1' name='", 1},
               {"x", LONG_NAME},
               {"'/></worldbody>", 1}}},
    {"bytes of names",
     .model = {{"<worldbody><composite type='cable' curve='s' size='1' count='2000 1 1' prefix='",
                1},
               {"x", LONG_NAME},
               {"'><geom type='box' size='1 1 1'/></composite></worldbody>", 1}}},
    {"bytes of names", .model = {{"<default><site material='", 1},
                                 {"x", LONG_NAME},
                                 {"'/></default><worldbody>", 1},
                                 {"<site/>", 10000},
                                 {"</worldbody>", 1}}},
    {"bytes of flexes",
     .model = {{"<worldbody><replicate count='1000'><body name='b'><flexcomp name='f' rigid='true' "
                "dim='3' "
                "count='20 20 20' spacing='1 1 1'/></body></replicate></worldbody>",
                1}}},
    {"bytes of meshes",
     .model = {{"<asset>", 1},
               {"<mesh name='m#' builtin='supertorus' params='200 .5 1 1'/>", 100},
               {"</asset>", 1}}},
    {"expanded elements",
     {ATTACHMENTS(3000)},
     {{PART "<asset>", 1}, {"<material name='m#'/>", 3000}, {"</asset>", 1}}},
    {"expanded elements",
     {ATTACHMENTS(3000)},
     {{PART "<default>", 1}, {"<default class='c#'/>", 3000}, {"</default>", 1}}},
};

LOOP_TEST(a_costly_input_is_refused_before_it_fills_memory, MDL_COUNT_OF(costly)) {
  write_model("part.xml", costly[_i].part);
  assert_refused(write_model("model.xml", costly[_i].model),
                 (mdl_options){.max_memory = LOW_MEMORY}, costly[_i].words);
}

TEST(nesting_is_free_for_a_few_levels_and_follows_the_limit_beyond) {
  const recipe grid = {{"<worldbody>", 1},
                       {"<replicate count='1'>", 4},
                       {"<replicate count='40000'><site/></replicate>", 1},
                       {"</replicate>", 4},
                       {"</worldbody>", 1}};
  const mdl_options few_elements = {.max_elements = 200000};
  mdl_model *model = load(write_model("grid.xml", grid), few_elements);
  ck_assert_int_eq(model->nsite, 40000);
  mdl_model_free(model);
  const recipe deep = {{"<worldbody>", 1},
                       {"<replicate count='1'><site/>", 400},
                       {"</replicate>", 400},
                       {"</worldbody>", 1}};
  const char *path = write_model("deep.xml", deep);
  assert_refused(path, few_elements, "max_elements");
  model = load(path, (mdl_options){0});
  ck_assert_int_eq(model->nsite, 400);
  mdl_model_free(model);
}

TEST(names_that_attachments_lengthen_are_counted) {
  write_model("part.xml", (recipe){{"<worldbody><body name='b'><site name='", 1},
                                   {"x", LONG_NAME},
                                   {"'/></body></worldbody>", 1}});
  assert_refused(write_model("model.xml", (recipe){ATTACHMENTS(10000)}),
                 (mdl_options){.max_memory = LOW_MEMORY, .max_asset_size = MIB}, "bytes of names");
}

TEST(what_attachments_leave_behind_is_counted) {
  write_model("part.xml",
              (recipe){{PART "<sensor>", 1}, {"<touch site='s'/>", 1000}, {"</sensor>", 1}});
  assert_refused(write_model("model.xml", (recipe){ATTACHMENTS(1000)}),
                 (mdl_options){.max_elements = 100000}, "leave behind");
}

// The steps would run out if each copy walked the model.
TEST(copies_without_joints_do_not_revisit_the_model_for_keyframes) {
  const recipe runs = {
      {"<worldbody><body><joint/><geom size='1'/></body><replicate "
       "count='10000'><site/></replicate>"
       "</worldbody><keyframe><key name='k' qpos='1'/></keyframe>",
       1}};
  mdl_model *model = load(write_model("model.xml", runs), (mdl_options){.max_elements = 100000});
  ck_assert_int_eq(model->nkey, 10001);
  mdl_model_free(model);
}

TEST(bodies_that_get_no_copy_are_not_too_many) {
  const mdl_model *model = test_model(
      WORLD("<replicate count='0'><replicate count='70000'><body/></replicate></replicate>"));
  ck_assert_int_eq(model->nbody, 1);
}

TEST(a_hull_is_given_up_by_its_steps) {
  const recipe runs = {{"<asset><mesh name='m' builtin='cone' params='1000 1'/></asset>", 1}};
  const char *path = write_model("model.xml", runs);
  assert_refused(path, (mdl_options){.max_asset_size = MIB / 16}, "convex hull of mesh 'm'");
  mdl_model *model = load(path, (mdl_options){0});
  ck_assert_int_eq(model->nmeshface, 2 * 2000 - 4);
  mdl_model_free(model);
}

TEST(a_cone_with_a_small_hull_can_have_many_sides) {
  const mdl_model *model = test_model(
      "<mujoco><asset><mesh name='m' builtin='cone' params='20000 1' "
      "maxhullvert='20'/></asset></mujoco>");
  ck_assert_int_eq(model->nmeshface, 2 * 20 - 4);
}

TEST(suggestions_stop_when_they_have_had_their_share) {
  const recipe runs = {{"<asset>", 1},
                       {"<material name='material_number_#'/>", 10000},
                       {"</asset><worldbody>", 1},
                       {"<site material='material_number_#x'/>", 100},
                       {"</worldbody>", 1}};
  mdl_diags *diags = mdl_diags_new();
  ck_assert_ptr_null(mdl_model_load(write_model("model.xml", runs), NULL, diags));
  ck_assert_uint_eq(mdl_diags_count(diags), 100);
  ck_assert_pstr_eq(mdl_diags_get(diags, 0)->hint, "did you mean 'material_number_0'?");
  ck_assert_ptr_null(mdl_diags_get(diags, 99)->hint);
  mdl_diags_free(diags);
}

TEST(a_repeated_mistake_does_not_use_up_the_suggestions) {
  const recipe runs = {
      {"<asset>", 1},
      {"<material name='material_number_#'/>", 10000},
      {"</asset><worldbody><replicate count='100'><site material='material_number_1x'/></replicate>"
       "<site material='material_number_2x'/></worldbody>",
       1}};
  mdl_diags *diags = mdl_diags_new();
  ck_assert_ptr_null(mdl_model_load(write_model("model.xml", runs), NULL, diags));
  ck_assert_uint_eq(mdl_diags_count(diags), 2);
  ck_assert_pstr_eq(mdl_diags_get(diags, 1)->hint, "did you mean 'material_number_2'?");
  mdl_diags_free(diags);
}

static const char *const rigid_flexes[] = {"dim='1' count='1000 1 1'", "dim='2' count='30 30 1'",
                                           "dim='3' count='12 12 12'",
                                           "dim='3' count='12 12 12' type='box'"};

// Or a flex that fits would be refused.
LOOP_TEST(a_flex_takes_at_least_what_is_foreseen, MDL_COUNT_OF(rigid_flexes)) {
  const recipe runs = {{"<worldbody><flexcomp name='f' rigid='true' spacing='1 1 1' ", 1},
                       {rigid_flexes[_i], 1},
                       {"/></worldbody>", 1}};
  mdl_model *model = load(write_model("model.xml", runs), (mdl_options){0});
  ck_assert_double_le(mdl_flex_bytes((double)model->nflexvert, (double)model->nflexelemdata),
                      (double)model->nbuffer);
  mdl_model_free(model);
}

// Sanitizers reserve terabytes of addresses, so their builds do not start under a cap.
TEST(a_cap_on_addresses_is_named) {
  write_model("flex.xml", (recipe){{"<worldbody><flexcomp name='f' rigid='true' dim='3' count='200 "
                                    "200 200' spacing='1 1 1'/></worldbody>",
                                    1}});
  write_model(
      "ground.xml",
      (recipe){{"<asset><hfield name='h' nrow='16000' ncol='16000' size='1 1 1 1'/></asset>", 1}});
  if (test_command("ulimit -v 500000 && modelc --version").status != 0) {
    return;
  }
  const test_outcome foreseen = test_command("ulimit -v 500000; modelc load flex.xml");
  ASSERT_STATUS(foreseen, 2);
  ASSERT_CONTAINS(foreseen.err,
                  "than the 512000000 that the system allows this process (ulimit -v)");
  const test_outcome refused = test_command("ulimit -v 500000; modelc load ground.xml");
  ASSERT_STATUS(refused, 2);
  ASSERT_CONTAINS(refused.err,
                  "out of memory: the system gives less than the limit allows (max_memory)");
}
