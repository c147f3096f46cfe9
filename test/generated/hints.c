// What the schema cannot say about valid values, and chance would too rarely hit.
#include <string.h>

#include "generated/draft.h"

typedef struct hint {
  const char *tag;  // NULL for any
  const char *attr;
  const char *choices;  // parted by bars
} hint;

static const hint hints[] = {
    {"compiler", "eulerseq", "xyz|zyx|XYZ|zXz"},
    {"compiler", "coordinate", "local"},
    {"compiler", "assetdir", "sub|sub/|./"},
    {"compiler", "meshdir", "sub|sub/|./"},
    {"compiler", "texturedir", "sub|sub/|./"},
    {"lengthrange", "timestep", "0.01|0.02|0.05"},
    {"size", "nconmax", "-1|500"},
    {"size", "njmax", "-1|100"},
    {"size", "nstack", "-1|100000"},
    // Outside 0 to 1, the byte of a colour depends on the processor that MuJoCo runs on.
    {"texture", "rgb1", "0 0.5 1|0.8 0.8 0.8|0.123 1 0"},
    {"texture", "rgb2", "1 0 0.25|0.5 0.5 0.5"},
    {"texture", "markrgb", "1 1 1|0.3 0 0.7"},
    {"texture", "gridlayout", "F"},
    {"texture", "content_type", "image/png"},
    {"hfield", "size", "1 2 0.3 0.1|0.25 0.125 1.5 2"},
    {"hfield", "content_type", "image/png"},
    {"mesh", "content_type", "model/stl|model/obj"},
    {"mesh", "maxhullvert", "-1|4|6"},
    {"model", "content_type", "text/xml"},
    {"model", "name", "part"},
    {"geom", "type", "sphere|capsule|ellipsoid|cylinder|box|box|mesh|plane|hfield"},
    {"site", "type", "sphere|capsule|ellipsoid|cylinder|box"},
    {"geom", "turns", "0|1|-2.4"},
    {"body", "mocap", "false|true"},
    {"replicate", "count", "1|2|3"},
    {"replicate", "sep", "-|_|"},
    {"composite", "initial", "none|ball|free"},
    {"flexcomp", "cellcount", "1 1 1|2 1 1"},
    {"flex", "cellcount", "1 1 1"},
    {"pin", "id", "0|0 2"},
    {"pin", "range", "0 1"},
    {"pin", "grid", "0 0|0 0 0|0"},
    {"pin", "gridrange", "0 0 1 0|0 0 0 1 0 0|0 1"},
    {"statistic", "meansize", "0.3|2"},
    {"option", "iterations", "100|30"},
    {"pulley", "divisor", "1|2|0.3"},
    {"numeric", "size", "3|5"},
    {"key", "ctrl", "1|1 2|1 2 3|1 2 3 4|1 2 3 4 5|1 2 3 4 5 6|1 2 3 4 5 6 7"},
    {"key", "mpos", "1 -0 0.1"},
    {"key", "mquat", "1 0 0 0|0.5 1 0 0"},
    {NULL, "condim", "1|3|4|6"},
    {NULL, "fullinertia", "1 1.5 2 0.1 -0.2 0.05|1 1 1 0 0 0"},
};

// Each is a list of name=value, parted by commas. The value ? is drawn like any other.
typedef struct stem {
  mdl_tag_id tag;
  const char *attrs;
} stem;

#define TETRAHEDRON "0 0 0 1 0 0 0 0.7 0 0 0 0.4"
#define TRIANGLE "0 0 0 1 0 0 0 0.7 0"

static const stem stems[] = {
    {MDL_TAG_TEXTURE, "type=2d,file=tiles.png"},
    {MDL_TAG_TEXTURE, "file=sky.png,gridsize=3 4,gridlayout=.U..LFRB.D.."},
    {MDL_TAG_TEXTURE, "builtin=?,width=5,height=5"},
    {MDL_TAG_TEXTURE, "builtin=?,width=4,height=6,type=2d"},
    {MDL_TAG_TEXTURE, "fileright=tiles.png,fileup=tiles.png,filefront=tiles.png"},
    {MDL_TAG_TEXTURE, "fileleft=tiles.png,filedown=tiles.png,fileback=tiles.png"},
    {MDL_TAG_MESH, "file=bracket.stl"},
    {MDL_TAG_MESH, "file=bracket.obj"},
    {MDL_TAG_MESH, "file=bracket.msh"},
    {MDL_TAG_MESH, "builtin=wedge,params=3 4 40 20 0"},
    {MDL_TAG_MESH, "vertex=" TETRAHEDRON},
    {MDL_TAG_MESH, "vertex=" TETRAHEDRON ",face=0 2 1 0 1 3 0 3 2 1 2 3,texcoord=0 0 1 0 0 1 1 1,"
                   "normal=-1 -1 -1 1 0 0 0 1 0 0 0 1"},
    {MDL_TAG_MESH, "vertex=" TETRAHEDRON ",face=0 2 1 0 1 3 0 3 2 1 2 3,texcoord=0 0 1 0 0 1,"
                   "facetexcoord=0 1 2 0 1 2 2 1 0 0 0 0"},
    {MDL_TAG_HFIELD, "file=hill.png"},
    {MDL_TAG_HFIELD, "nrow=2,ncol=3,elevation=0 1 2 -0 0.1 7"},
    {MDL_TAG_SKIN, "file=strip.skn"},
    {MDL_TAG_SKIN, "vertex=" TRIANGLE ",face=0 1 2,texcoord=0 0 1 0 0 1"},
    {MDL_TAG_BONE, "vertid=0 1 2,vertweight=1 0.3 2"},
    {MDL_TAG_BODY, "name=upper"},
    {MDL_TAG_BODY, "name=lower"},
    {MDL_TAG_BODY, ""},
    {MDL_TAG_BODY, ""},
    {MDL_TAG_BODY, ""},
    {MDL_TAG_FRAME, "name=mount"},
    {MDL_TAG_FRAME, ""},
    {MDL_TAG_GEOM, "size=?"},
    {MDL_TAG_GEOM, "size=?,type=?"},
    {MDL_TAG_GEOM, "size=0.1 0.2 0.3"},
    {MDL_TAG_GEOM, "size=0.1 0.2,type=cylinder"},
    {MDL_TAG_GEOM, "type=mesh,mesh=?"},
    {MDL_TAG_GEOM, "type=hfield,hfield=?"},
    // Without armature, joints that share an axis would make the mass matrix singular.
    {MDL_TAG_JOINT, "armature=0.1,type=ball"},
    {MDL_TAG_JOINT, "armature=0.2,range=?"},
    {MDL_TAG_JOINT, "armature=0.3"},
    {MDL_TAG_SITE, "type=mesh,mesh=?"},
    {MDL_TAG_SITE, ""},
    {MDL_TAG_SITE, ""},
    {MDL_TAG_SITE, ""},
    {MDL_TAG_CAMERA, "sensorsize=?,resolution=3 2"},
    {MDL_TAG_CAMERA, ""},
    {MDL_TAG_INERTIAL, "diaginertia=1 1.5 2"},
    {MDL_TAG_INERTIAL, "fullinertia=?"},
    {MDL_TAG_MODEL, "name=?"},
    {MDL_TAG_ATTACH, "model=part,body=upper"},
    {MDL_TAG_ATTACH, "model=part,body=lower"},
    {MDL_TAG_ATTACH, "model=part,frame=mount"},
    {MDL_TAG_ATTACH, "model=part"},
    {MDL_TAG_COMPOSITE, "type=cable,prefix=?,curve=s cos(s) 0,count=4 1 1,size=1 0.1 2"},
    {MDL_TAG_COMPOSITE, "type=cable,prefix=?,vertex=" TETRAHEDRON},
    {MDL_TAG_COMPOSITE_GEOM, "type=box,size=0.1 0.02 0.03"},
    {MDL_TAG_COMPOSITE_GEOM, "type=capsule,size=0.01"},
    {MDL_TAG_FLEXCOMP, "type=grid,dim=2,count=3 2 1,spacing=0.5 0.6 0.7"},
    {MDL_TAG_FLEXCOMP, "type=?,dim=3,count=2 2 2,spacing=0.5 0.6 0.7"},
    {MDL_TAG_FLEXCOMP, "type=gmsh,file=spindle_22_text.msh"},
    {MDL_TAG_FLEXCOMP, "type=direct,point=" TRIANGLE ",element=0 1 2,texcoord=0 0 1 0 0 1"},
    {MDL_TAG_FLEXCOMP, "mesh=?,dim=2"},
    {MDL_TAG_FLEX, "dim=1,body=upper lower,element=0 1"},
    {MDL_TAG_FLEX, "body=?,vertex=" TRIANGLE ",element=0 1 2,texcoord=0 0 1 1,elemtexcoord=0 1 0"},
    {MDL_TAG_FLEX,
     "dim=3,dof=trilinear,body=world world world world,vertex=" TETRAHEDRON ",element=0 1 2 3,"
     "node=world world world world world world world world,"
     "nodecoord=0 0 0 0 0 1 0 1 0 0 1 1 1 0 0 1 0 1 1 1 0 1 1 1"},
    {MDL_TAG_FLEX_CONTACT, "selfcollide=none"},
    {MDL_TAG_FLEX_CONTACT, ""},
    {MDL_TAG_PAIR, "geom1=?,geom2=?"},
    {MDL_TAG_PLUGIN_DECLARATION, "plugin=mujoco.pid"},
    {MDL_TAG_PLUGIN_DECLARATION, "plugin=mujoco.elasticity.cable"},
    {MDL_TAG_PLUGIN, "plugin=mujoco.elasticity.cable"},
    {MDL_TAG_PLUGIN, "instance=?"},
    {MDL_TAG_ACTUATOR_PLUGIN, "plugin=mujoco.pid"},
    {MDL_TAG_ACTUATOR_PLUGIN, "instance=?"},
    {MDL_TAG_SENSOR_PLUGIN, "instance=pad,objtype=site,objname=?"},
    {MDL_TAG_SENSOR_PLUGIN, "plugin=mujoco.sensor.touch_grid,instance=pad,objtype=site,objname=?"},
    {MDL_TAG_KEY, "mpos=?,mquat=?"},
    {MDL_TAG_KEY, ""},
    {MDL_TAG_SPATIAL, "range=?"},
    {MDL_TAG_SPATIAL, ""},
    {MDL_TAG_CONFIG, "key=kp,value=2.50"},
    {MDL_TAG_CONFIG, "key=twist,value=1e3"},
    {MDL_TAG_DAMPER, "ctrlrange=0 1"},
    {MDL_TAG_ADHESION, "ctrlrange=0 1"},
    {MDL_TAG_INTVELOCITY, "actrange=?"},
    {MDL_TAG_MUSCLE, "lengthrange=?"},
    {MDL_TAG_DCMOTOR, "motorconst=?,resistance=?"},
};

// The piece of `*text` up to a separator, which is skipped.
static const char *take(draft *self, const char **text, const char *separator) {
  const size_t length = strcspn(*text, separator);
  const char *piece = mdl_arena_text(&self->arena, *text, length);
  *text += length + ((*text)[length] != '\0');
  return piece;
}

static const char *choose(draft *self, const char *choices) {
  size_t count = 1;
  for (const char *bar = strchr(choices, '|'); bar; bar = strchr(bar + 1, '|')) {
    count++;
  }
  for (size_t skipped = draft_below(self, count); skipped; skipped--) {
    choices += strcspn(choices, "|") + 1;
  }
  return take(self, &choices, "|");
}

const char *draft_hint(draft *self, const mdl_tag *tag, const mdl_attr *attr) {
  for (size_t i = 0; i < MDL_COUNT_OF(hints); i++) {
    if (strcmp(hints[i].attr, attr->name) == 0 &&
        (!hints[i].tag || strcmp(hints[i].tag, tag->name) == 0)) {
      return choose(self, hints[i].choices);
    }
  }
  return NULL;
}

static bool release_has(draft *self, const mdl_tag *tag, const char *attrs) {
  for (; *attrs; (void)take(self, &attrs, ",")) {
    if (!mdl_attr_exists(tag->attrs[mdl_tag_row_in(tag, take(self, &attrs, "="), self->release)],
                         self->release)) {
      return false;
    }
  }
  return true;
}

uint64_t draft_apply_stem(draft *self, draft_node *node) {
  const char *attrs = "";
  size_t count = 0;
  for (size_t i = 0; i < MDL_COUNT_OF(stems); i++) {
    if (stems[i].tag == node->tag->id && release_has(self, node->tag, stems[i].attrs) &&
        draft_below(self, ++count) == 0) {
      attrs = stems[i].attrs;
    }
  }
  uint64_t rows = 0;
  while (*attrs) {
    const int row = mdl_tag_row_in(node->tag, take(self, &attrs, "="), self->release);
    const char *value = take(self, &attrs, ",");
    rows |= UINT64_C(1) << row;
    if (strcmp(value, "?") != 0) {
      node->values[row] = value;
      node->fixed |= UINT64_C(1) << row;
    }
  }
  return rows;
}
