libcore_la_SOURCES += \
  src/api/tidied.c \
  src/api/tidied.h \
  src/api/tidy.c \
  src/api/tidy_proof.c \
  src/tidy/angles.c \
  src/tidy/classes/group.c \
  src/tidy/classes/group.h \
  src/tidy/classes/infer.c \
  src/tidy/classes/labels.c \
  src/tidy/classes/moves.c \
  src/tidy/classes/moves.h \
  src/tidy/classes/names.c \
  src/tidy/comments.c \
  src/tidy/draft.c \
  src/tidy/draft.h \
  src/tidy/draft_print.c \
  src/tidy/draft_read.c \
  src/tidy/meaning.c \
  src/tidy/meaning.h \
  src/tidy/numbers.c \
  src/tidy/numbers.h \
  src/tidy/passes.h \
  src/tidy/paths.c \
  src/tidy/phrase.c \
  src/tidy/poses.c \
  src/tidy/prune.c \
  src/tidy/rewrite.c \
  src/tidy/rewrite.h \
  src/tidy/sections.c \
  src/tidy/shortcuts.c \
  src/tidy/survey.c \
  src/tidy/survey.h

public_HEADERS += include/libmodel/tidy.h

test_sources += \
  test/tidy/classes.c \
  test/tidy/files.c \
  test/tidy/memory.c \
  test/tidy/spelling.c \
  test/tidy/support.c \
  test/tidy/support.h
