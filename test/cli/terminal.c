// What modelc does differently on a terminal.
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <termios.h>
#include <unistd.h>

#include "support/command.h"
#include "support/files.h"
#include "support/test.h"

typedef struct terminal {
  int reader;
  int writer;  // held open, so that output outlasts the command
  size_t size;
  char shown[2048];
} terminal;

// Commands reach it as $TTY.
static terminal open_terminal(void) {
  terminal made = {.reader = posix_openpt(O_RDWR | O_NOCTTY)};
  ck_assert(made.reader >= 0 && grantpt(made.reader) == 0 && unlockpt(made.reader) == 0);
  const char *path = ptsname(made.reader);
  ck_assert(path && setenv("TTY", path, 1) == 0);
  made.writer = open(path, O_WRONLY | O_NOCTTY);
  struct termios settings;
  ck_assert_int_eq(tcgetattr(made.writer, &settings), 0);
  settings.c_oflag &= ~(tcflag_t)OPOST;
  ck_assert_int_eq(tcsetattr(made.writer, TCSANOW, &settings), 0);
  return made;
}

static void wait_for(terminal *screen, const char *text) {
  while (!strstr(screen->shown, text)) {
    const ssize_t got =
        read(screen->reader, screen->shown + screen->size, sizeof screen->shown - 1 - screen->size);
    ck_assert_msg(got > 0, "no '%s' in:\n%s", text, screen->shown);
    screen->size += (size_t)got;
  }
}

static void close_terminal(const terminal *screen) {
  ck_assert(close(screen->writer) == 0 && close(screen->reader) == 0);
}

// All that a command shows, and then "[status N]".
static terminal show(const char *command) {
  terminal screen = open_terminal();
  char line[256];
  (void)snprintf(line, sizeof line, "{ %s; echo \"[status $?]\"; echo '(end)'; } >$TTY 2>&1",
                 command);
  const test_outcome run = test_command(line);
  ASSERT_STATUS(run, 0);
  wait_for(&screen, "(end)\n");
  *strstr(screen.shown, "(end)\n") = '\0';
  close_terminal(&screen);
  return screen;
}

TEST(a_binary_is_kept_off_the_terminal) {
  test_scratch_text("a.xml", "<mujoco/>");
  const terminal screen = show("modelc load a.xml -o -");
  ck_assert_str_eq(screen.shown,
                   "modelc: error: the output is binary; give -o a file, or redirect standard "
                   "output\n[status 2]\n");
}

TEST(someone_who_chose_no_release_is_told_which_it_is) {
  test_scratch_text("a.xml", "<mujoco/>");
  ASSERT_CONTAINS(show("modelc load a.xml -o a.mjb").shown, "for MuJoCo 3.12.0 only");
  ck_assert_str_eq(show("modelc load a.xml -o a.mjb --mujoco 3.12").shown, "[status 0]\n");
  ck_assert_str_eq(test_command("modelc load a.xml -o a.mjb").err, "");
}

// U+009B starts an escape sequence, and U+202E turns the text around until U+202C.
#define TRICKY_NAME "a\xc2\x9b\u00e9\xe2\x80\xae\xe2\x80\xac"

static const char *const printers[] = {"modelc save a.xml", "modelc fmt a.xml",
                                       "modelc upgrade a.xml"};

LOOP_TEST(control_characters_are_spelt_out_only_there, sizeof printers / sizeof printers[0]) {
  test_scratch_text("a.xml", "<mujoco model=\"" TRICKY_NAME "\">\n</mujoco>\n");
  const terminal screen = show(printers[_i]);
  ASSERT_CONTAINS(screen.shown, "<mujoco model=\"a\\u009b\u00e9\\u202e\\u202c\"");
  ASSERT_CONTAINS(screen.shown, ">\n[status 0]");
  const test_outcome piped = test_command(printers[_i]);
  ASSERT_CONTAINS(piped.out, TRICKY_NAME);
}

static const struct {
  const char *command;
  bool colored;
} colorings[] = {
    {"TERM=xterm NO_COLOR= modelc load a.xml", true},
    {"TERM=xterm NO_COLOR=1 modelc load a.xml", false},
    {"TERM=dumb NO_COLOR= modelc load a.xml", false},
    {"unset TERM; NO_COLOR= modelc load a.xml", false},
    {"TERM=xterm NO_COLOR= modelc load a.xml 2>&1 | cat", false},
};

LOOP_TEST(color_is_for_terminals_that_want_it, sizeof colorings / sizeof colorings[0]) {
  test_scratch_text("a.xml", "<mujoco><opton/></mujoco>");
  const terminal screen = show(colorings[_i].command);
  ASSERT_CONTAINS(screen.shown, "did you mean <option>?");
  ck_assert_int_eq(strchr(screen.shown, '\x1b') != NULL, colorings[_i].colored);
}

// The second model comes through a pipe, which holds the run up until the count has been seen.
TEST(the_count_of_finished_files_is_shown_and_erased) {
  test_scratch_text("a.xml", "<mujoco/>");
  terminal screen = open_terminal();
  test_command("mkfifo late.xml; (modelc check -j2 a.xml late.xml; echo \"[$?]\") >$TTY 2>&1 &");
  wait_for(&screen, "\r1 of 2 files");
  test_command("echo '<mujoco/>' >late.xml");
  wait_for(&screen, "]\n");
  ASSERT_CONTAINS(screen.shown, "\r1 of 2 files\r             \r");
  ASSERT_CONTAINS(screen.shown, "[0]\n");
  close_terminal(&screen);
}

TEST(finding_length_ranges_leaves_the_summary_alone_on_its_line) {
  test_scratch_text("a.xml",
                    "<mujoco model='m'><worldbody><body><joint name='j' range='-9 9'/>"
                    "<geom size='.1'/></body></worldbody>"
                    "<actuator><muscle joint='j'/><muscle joint='j'/></actuator></mujoco>");
  const terminal screen = show("modelc load a.xml");
  const char *last_return = strrchr(screen.shown, '\r');
  const char *visible = last_return ? last_return + 1 : screen.shown;
  ck_assert_msg(strstr(visible, "m: 2 bodies") == visible, "%s", screen.shown);
  ASSERT_CONTAINS(visible, "[status 0]");
}
