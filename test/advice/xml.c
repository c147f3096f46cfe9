// The advice on the syntax of XML and of values.
#include "advice/follow.h"

static const test_advice cases[] = {
    {"[ |]<?xml version='1.0'?><mujoco/>", "remove what stands before it"},
    {"<?xml version='[0.0|1.0]'?><mujoco/>", "write version=\"1.0\""},
    {MJCF("<![|--] old [|--]>"), "a comment starts with '<!--'"},
    {"<mujoco/>[notes|<!-- notes -->]", "make it a comment"},
    {MJCF("<!-- a [--|- -] b -->"), "write '- -'"},
    {MJCF("<[ |]size/>"), "write <name ...>"},
    {WORLD("<geom size='1'[| ]mass='1'/>"), "add one"},
    {WORLD("<geom[\xc2\xa0| ]size='1'/>"), "an ordinary space"},
    {"<mujoco model='a[<|&lt;]b'/>", "write '&lt;'"},
    {"<mujoco model='a[&|&amp;]b'/>", "write '&amp;'"},
    {"<mujoco model='a[\x01|]'/>", "remove it"},
    {"<mujoco model='a[&#0;|]b'/>", "remove it"},
    {"<mujoco>[</mujoco><size/>|<size/></mujoco>]", "move them inside the root"},
    {"<mujoco/>[</size>|]", "the earlier tag that closes the root"},
    {"<mujoco model=[\xe2\x80\x9c|\"]a\"/>", "the straight quote"},
    {"<mujoco model='a[|']>\n<size njmax='1'/></mujoco>", "end it with '"},
    {MJCF("<!-- a [|-->]"), "end it with '-->'"},
    {"<?xml version='1.0'[|?>]<mujoco/>", "end it with '?>'"},
    {MJCF("<size [|/>]<!-- a -->[/>|]"), "end the tag first"},
    {MJCF("<size [|/>]<option/>"), "end it with '>' or '/>'"},
    {MJCF("<size /[ |]>"), "write '/>'"},
    {WORLD("<geom size='1'[,|] mass='1'/>"), "with only spaces between them"},
    {MJCF("\n[<<<<<<< ours\n|]<size/>\n"), "resolve the conflict"},
    {MJCF("<[3|]size/>"), "a name starts with a letter"},
    {"<mujoco><size/>[|</mujoco>]", "add </mujoco>, or check"},
    {WORLD("<geom size='1'[|/]>"), "or end its start tag with '/>'"},
    {"<mujoco model='[\xe9|\xc3\xa9]'/>", "save the file as UTF-8"},
    {WORLD("<geom size='1' pos='[(0 0 1)|0 0 1]'/>"), "without brackets"},
    {WORLD("<geom size='1' pos='[0;0;1|0 0 1]'/>"), "not semicolons"},
    {WORLD("<geom size='1' pos='[0, 0, 1|0 0 1]'/>"), "not commas"},
    {WORLD("<geom size='[${r}|1]'/>"), "fills it in"},
    {MJCF("<custom><text name='t' data='[a'>b</text>|b'/>]</custom>"), "write it as 'data'"},
};

LOOP_TEST(following_the_advice_removes_the_fault, MDL_COUNT_OF(cases)) { test_follow(&cases[_i]); }
