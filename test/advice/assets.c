// The advice on textures, height fields, skins and mesh files.
#include "advice/follow.h"

#define TEXTURE(attributes) ASSET("<texture name='t' " attributes "/>")
#define FLAT "builtin='flat' type='2d' width='2' height='2' "
#define GREY "<texture name='grey' type='2d' file='hill.png' nchannel='1'/>"
#define LARGE "<texture name='large' builtin='flat' type='2d' width='256' height='256'/>"
#define SKIN(vertices, weights)                                                              \
  WITH(                                                                                      \
      "<asset><skin vertex='0 0 0 1 0 0 0 1 0' face='0 1 2'><bone body='b' bindpos='0 0 0' " \
      "bindquat='1 0 0 0' vertid='" vertices "' vertweight='" weights "'/></skin></asset>",  \
      ARM)

static const test_advice cases[] = {
    {TEXTURE(FLAT "[nchannel='4'|]"), "remove nchannel"},
    {TEXTURE("file='texel.ktx' type='[cube|2d]' gridsize='[3 4|1 1]'"), "set type=\"2d\""},
    {TEXTURE("type='2d' file='hill.image' [|content_type='image/png']"),
     "set content_type=\"image/png\""},
    {TEXTURE("file='sky.png' gridsize='3 4' gridlayout='[xUxx|.U..]LFRB.D..'"),
     "a full stop for a cell"},
    {TEXTURE("file='sky.png' [|type='2d']"), "type=\"2d\" for a plain image"},
    {TEXTURE("file='sky.png' [|gridsize='3 4' gridlayout='.U..LFRB.D..']"),
     "gridsize to rows and columns"},
    {TEXTURE("type='2d' file='[photo|hill].png'"), "convert it, since renaming is not enough"},
    {FLAGS("--mujoco 3.3.1") ASSET("[" LARGE GREY "|" GREY LARGE "]"), "move it up in <asset>"},
    {ASSET("<hfield name='h' size='1 1 1 1' file='hill.image' [|content_type='image/png']/>"),
     "unless marked as PNG"},
    {ASSET("<hfield name='h' size='1 1 1 1' file='hill.png' content_type='image/[ktx|png]'/>"),
     "image/png and image/vnd.mujoco.hfield"},
    {SKIN("0 1[| 2]", "1 1[| 1]"), "at least one bone"},
    {ASSET("<mesh file='[bracket.msh|parts/meshes/leg.obj]' scale='-1 1 1'/>"),
     "convert the file to OBJ"},
    {WITH("[<asset><mesh file='sheet.msh'/></asset>|]",
          "[|<flexcomp name='f' type='gmsh' dim='2' file='sheet.msh'><edge "
          "equality='true'/></flexcomp>]"),
     "only flexcomp reads"},
    {FLAGS("--mujoco 3.2.7") WITH("<asset><mesh name='m' " SQUARE "/></asset>",
                                  "<body><joint/><geom type='mesh' mesh='m' contype='0' "
                                  "conaffinity='0' [|shellinertia='true']/></body>"),
     "set shellinertia=\"true\" on the geom"},
    {FLAGS("--mujoco 3.3.1") WITH("<compiler fitaabb='true'/><asset><mesh name='m' " CORNER
                                  "/>[|<mesh name='n' " CORNER "/>]</asset>",
                                  "<geom type='box' mesh='[m|n]'/><geom type='mesh' mesh='m'/>"),
     "fit to a second <mesh>"},
};

LOOP_TEST(following_the_advice_removes_the_fault, MDL_COUNT_OF(cases)) { test_follow(&cases[_i]); }
