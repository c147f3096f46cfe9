// Small inputs that ask for something huge are refused by the limit that they pass.
#include <stdio.h>

#include "base/arena.h"
#include "support/files.h"
#include "support/mjcf.h"

enum { NAME_SIZE = 32, TEXT_SIZE = 2048, BOMB_LEVELS = 20 };

#define MODEL(sections) "<mujoco>" sections "</mujoco>"
#define ASSET(assets) MODEL("<asset>" assets "</asset>")
#define ARM "<worldbody><body><joint name='j'/><geom size='1'/><site name='s'/></body></worldbody>"
#define FLEX(attributes) WORLD("<flexcomp name='f' dim='3' spacing='.1 .1 .1' " attributes "/>")
#define CABLE(count, parts)                                        \
  WORLD("<composite type='cable' curve='s' size='1' count='" count \
        " 1 1'>"                                                   \
        "<geom type='box' size='1 1 1'/>" parts "</composite>")

// A model, the code of its error, and how that names the limit.
static const char *const excesses[][3] = {
    {WORLD("<replicate count='100000'><replicate count='100000'><site/></replicate></replicate>"),
     "limit", "max_elements"},
    {WORLD("<replicate count='100000'><replicate count='100000'/></replicate>"), "limit",
     "max_elements"},
    {MODEL("<worldbody><replicate count='2000000'><site name='s'/></replicate></worldbody>"
           "<sensor><touch site='s'/><gyro site='s'/></sensor>"),
     "limit", "max_elements"},
    {FLEX("count='2000 2000 2000'"), "limit", "max_asset_size"},
    {FLEX("count='2000 2000 2000' type='box'"), "limit", "max_elements"},
    {FLEX("count='3 3 3' dof='trilinear' cellcount='2000 2000 2000'"), "limit", "max_elements"},
    {FLEX("count='300 300 300' rigid='true'"), "limit", "max_memory"},
    {FLEX("count='50 50 50'"), "bad-tree", "at least 125000 bodies"},
    {FLEX("count='50 50 50' dof='trilinear' cellcount='45 45 45'"), "bad-tree", "at most 65533"},
    {WORLD("<replicate count='1000'><replicate count='1000'><body/></replicate></replicate>"),
     "bad-tree", "at least 1000000 bodies"},
    {WORLD("<replicate count='100'><body name='b'><flexcomp name='f' dim='2' dof='2d' "
           "count='90 90 1' spacing='.1 .1 .1'/></body></replicate>"),
     "bad-tree", "at most 65533"},
    {CABLE("2000000000", ""), "limit", "max_"},
    {CABLE("1000000", ""), "limit", "max_depth"},
    {CABLE("5", "<skin subgrid='100000'/>"), "limit", "max_asset_size"},
    {MODEL("<size nkey='2000000000'/>"), "limit", "max_elements"},
    {MODEL("<size nuser_body='2000000000'/>"), "limit", "max_asset_size"},
    {MODEL("<size nuser_jnt='2000000000'/>" ARM), "limit", "max_asset_size"},
    {ASSET("<hfield name='h' nrow='100000' ncol='100000' size='1 1 1 1'/>"), "limit",
     "max_asset_size"},
    {ASSET("<texture name='t' type='2d' builtin='flat' width='100000' height='100000'/>"), "limit",
     "max_asset_size"},
    {ASSET("<mesh name='m' builtin='cone' params='2000000000 1'/>"), "limit", "max_asset_size"},
    {ASSET("<mesh name='m' builtin='cone' params='20000 1'/>"), "limit", "max_asset_size"},
    {ASSET("<mesh name='m' builtin='plate' params='100000 100000'/>"), "limit", "max_asset_size"},
    {ASSET("<mesh name='m' builtin='supertorus' params='100000 .5 1 1'/>"), "limit",
     "max_asset_size"},
    {ASSET("<model name='m' file='model.xml'/>"), "cycle", "loads itself"},
    {MODEL(ARM "<sensor><gyro site='s' nsample='2000000000'/></sensor>"), "bad-value",
     "at most 16777216"},
};

LOOP_TEST(a_huge_request_names_its_limit, MDL_COUNT_OF(excesses)) {
  test_scratch_text("model.xml", excesses[_i][0]);
  const mdl_diags *diags = test_errors(excesses[_i][0]);
  ASSERT_DIAG(diags, excesses[_i][1], excesses[_i][2], 0);
}

// Writes 0.xml, 1.xml and so on, each with `uses` times the text that names the next.
static void write_chain(const char *before, const char *after, int uses, const char *last) {
  char name[NAME_SIZE];
  for (int level = 0; level <= BOMB_LEVELS; level++) {
    char text[TEXT_SIZE];
    size_t length = (size_t)snprintf(text, sizeof text, "<mujoco>");
    for (int use = 0; use < uses; use++) {
      length += (size_t)snprintf(text + length, sizeof text - length, "%s%d.xml%s", before,
                                 level + 1, after);
    }
    (void)snprintf(text + length, sizeof text - length, "</mujoco>");
    (void)snprintf(name, sizeof name, "%d.xml", level);
    test_scratch_text(name, level < BOMB_LEVELS ? text : last);
  }
}

static void assert_refused(const mdl_options *options, const char *limit) {
  mdl_diags *diags = mdl_diags_new();
  const char *path = test_scratch_text("model.xml", MODEL("<include file='0.xml'/>"));
  ck_assert_ptr_null(mdl_model_load(path, options, diags));
  ASSERT_DIAG(diags, "limit", limit, 0);
  ASSERT_DIAG_COUNT(diags, 1);
  mdl_diags_free(diags);
}

TEST(includes_that_multiply_are_counted_and_weighed) {
  write_chain("<include file='", "'/>", 10, MODEL("<size/>"));
  assert_refused(NULL, "max_includes");
  assert_refused(&(mdl_options){.max_file_size = 20000}, "max_file_size");
}

TEST(attachments_that_multiply_are_refused) {
  write_chain("<asset><model name='m' file='",
              "'/></asset><worldbody><body name='b'><attach model='m' body='b' prefix='x'/>"
              "<attach model='m' body='b' prefix='y'/><attach model='m' body='b' prefix='z'/>"
              "</body></worldbody>",
              1, WORLD("<body name='b'/>"));
  assert_refused(NULL, "max_elements");
  assert_refused(&(mdl_options){.max_file_depth = BOMB_LEVELS / 2}, "max_file_depth");
}

TEST(memory_bounds_what_no_other_limit_does) {
  test_scratch_text("0.xml", WORLD("<replicate count='100000'><site/></replicate>"));
  assert_refused(&(mdl_options){.max_memory = 1 << 20}, "max_memory");
}
