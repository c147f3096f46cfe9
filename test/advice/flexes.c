// The advice on flexes.
#include "advice/follow.h"

#define FLEX(attributes, children) "<flexcomp name='f' " attributes ">" children "</flexcomp>"
#define SOLID_CELL "type='direct' dim='3' point='0 0 0 1 0 0 0 1 0 0 0 1' element='0 1 2 3' "
#define FLAP "type='direct' dim='2' point='0 0 0 1 0 0 0 1 0 1 1 .5' element='0 1 2 1 3 2' "
#define LINE "count='3 1 1' spacing='.1 .1 .1' dim='1' "
#define ELASTIC "<elasticity young='1000'/>"
#define EQUAL "<edge equality='true'/>"
#define ROPE(name) "<flexcomp name='" name "' " LINE ">" EQUAL "</flexcomp>"
#define HOST(joint, flex) "<body name='h'>" joint "<geom size='.01' pos='0 0 -1'/>" flex "</body>"
#define IPC "<option integrator='discrete'><flag ipc='enable'/></option>"
#define WEIGHT "<inertial pos='0 0 0' mass='1' diaginertia='1 1 1'/>"
#define BEAD(name, x) "<body name='" name "' pos='" x " 0 0'><joint type='slide'/>" WEIGHT "</body>"
#define TWIST(name) "<body><joint name='" name "'/>" WEIGHT "</body>"
#define BOX_SECTION "<elasticity young='1e6' section='box' sectionsize='.01 .02'/>"
#define NEWEST FLAGS("--mujoco 4.1")

static const test_advice cases[] = {
    {WITH("<option [cone='elliptic'|integrator='implicitfast' solver='CG' cone='pyramidal']/>",
          FLEX(FLAP, EQUAL "<contact passive='true'/>")),
     "<option integrator=\"implicitfast\" solver=\"CG\" cone=\"pyramidal\"/>"},
    {WORLD(FLEX(FLAP, "<edge equality='[vert|true]'/>")), "an edge equality suits any shape"},
    {WORLD(
         ROPE("a") "[" FLEX(SOLID_CELL, ELASTIC) "|]" ROPE("c") "[|" FLEX(SOLID_CELL, ELASTIC) "]"),
     "next to each other"},
    {WORLD(FLEX("count='3 3 1' spacing='1 1 1' dim='2' [dof='trilinear'|]",
                EQUAL "<contact selfcollide='none'/>")),
     "cannot be interpolated"},
    {NEWEST WITH("[<default><joint damping='1'/></default>|]",
                 FLEX(FLAP, "<edge equality='true' [|damping='1']/>")),
     "the 'damping' of its <elasticity> or <edge>"},
    {NEWEST WORLD(HOST("[<joint/>|]", FLEX(FLAP, EQUAL))), "delete those joints"},
    {NEWEST WORLD(HOST("<joint/>", FLEX(FLAP, EQUAL "[|<pin id='0'/>]"))), "or add a <pin>"},
    {NEWEST WORLD(FLEX(LINE "[radius='.02'|]", BOX_SECTION)), "delete 'radius'"},
    {NEWEST WITH("<deformable><flex name='r' dim='1' element='0 1 1 2' body='a b c'>" BOX_SECTION
                 "</flex></deformable>",
                 BEAD("a", "0") BEAD("b", "1") BEAD("c", "2") "[|" TWIST("r_twist_0")
                     TWIST("r_twist") "]"),
     "give it a hinge, alone in a body"},
    {NEWEST WITH("[|<option integrator='discrete'/>]",
                 FLEX(FLAP, EQUAL "<contact passive='true'/>")),
     "integrator=\"discrete\""},
    {NEWEST WITH("<option integrator='[implicitfast|discrete]'/>", FLEX(SOLID_CELL, ELASTIC)),
     "integrator=\"discrete\""},
    {NEWEST WITH("<option integrator='discrete'/>",
                 FLEX(LINE, "<edge [stiffness='1'|equality='true']/>")),
     "an equality on the edges"},
    {NEWEST WITH("<option integrator='discrete' solver='[PGS|CG]'/>", FLEX(SOLID_CELL, ELASTIC)),
     "the solver Newton or CG"},
    {FLAGS("--mujoco 3.17") WITH("<option integrator='discrete' [|solver='CG']/>",
                                 HOST("<joint/>", FLEX(SOLID_CELL, ELASTIC "<pin id='0'/>"))),
     "<option solver=\"CG\"/>"},
    {NEWEST WITH(IPC, HOST("[<joint/>|]", FLEX(FLAP, EQUAL "<pin id='0'/>"))),
     "a body that is static"},
    {NEWEST WITH(IPC, HOST("<joint type='slide'/>", FLEX(FLAP, EQUAL "<pin id='0[| 1 2 3]'/>"))),
     "pin all its vertices"},
    {NEWEST WORLD(HOST("<joint/>", FLEX(FLAP "rigid='true'", "[<edge damping='1'/>|]"))),
     "no effect on a rigid flex"},
    {WITH("<tendon><spatial name='t'><site site='s'/><site site='u'/></spatial></tendon>"
          "<actuator><muscle tendon='t' [|lengthrange='0 1']/></actuator>",
          "<site name='s'/><body pos='1 0 0'><site name='u'/></body>"),
     "set 'lengthrange' on the actuator, or attach it"},
};

LOOP_TEST(following_the_advice_removes_the_fault, MDL_COUNT_OF(cases)) { test_follow(&cases[_i]); }
