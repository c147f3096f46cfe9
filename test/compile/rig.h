// A small tree of bodies for tests of the elements that refer to one, and tables of mistakes.
#ifndef MDL_TEST_COMPILE_RIG_H
#define MDL_TEST_COMPILE_RIG_H

#include <stddef.h>

#include "mjcf_enums.h"
#include "support/mjcf.h"
#include "support/values.h"

// Ids: bodies arm 1, hand 2, puck 3; joints hinge 0, slide 1, ball 2, free 3; geoms ground 0,
// knob 1, drum 2, box 3; sites a 0, b 1, c 2; tendon cord 0. `sections` start on line 2.
#define RIG(sections)                                                                           \
  "<mujoco><asset><hfield name='h' nrow='2' ncol='2' size='1 1 1 1'/></asset><worldbody>"       \
  "<geom name='ground' type='hfield' hfield='h'/><site name='a'/>"                              \
  "<camera name='eye' resolution='3 2'/><camera name='blind' resolution='0 2'/>"                \
  "<body name='arm' pos='0 0 1'><joint name='hinge' range='0 90'/>"                             \
  "<joint name='slide' type='slide'/><site name='b' pos='.3 0 0'/>"                             \
  "<geom name='knob' size='.1' margin='.25' solmix='3' solimp='.5' friction='2'/>"              \
  "<body name='hand' pos='1 0 0'><joint name='ball' type='ball'/><site name='c' pos='.5 0 0'/>" \
  "<geom name='drum' type='cylinder' size='.1 .2' solimp='.75' solref='.01 2'/></body></body>"  \
  "<body name='puck'><freejoint name='free'/>"                                                  \
  "<geom name='box' type='box' size='1 1 1' priority='1' friction='.5'/></body></worldbody>"    \
  "<tendon><fixed name='cord'><joint joint='hinge' coef='2'/></fixed></tendon>\n" sections      \
  "</mujoco>"

// A model with one error, on line 2.
typedef struct test_mistake {
  const char *xml;
  const char *code;
  const char *text;
} test_mistake;

#define MISTAKES_TEST(name, table)                             \
  LOOP_TEST(name, MDL_COUNT_OF(table)) {                       \
    const mdl_diags *diags = test_errors((table)[_i].xml);     \
    ASSERT_DIAG(diags, (table)[_i].code, (table)[_i].text, 2); \
    ASSERT_DIAG_COUNT(diags, 1);                               \
  }

#endif
