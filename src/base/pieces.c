// Gathered writes that go on after a short count or a signal.
#define _GNU_SOURCE  // for fallocate
#include "base/pieces.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <sys/uio.h>
#include <unistd.h>

#include "base/pages.h"

enum {
  PIECES_PER_WRITE = IOV_MAX < 512 ? IOV_MAX : 512,
  LARGEST_WRITE = 1 << 30,
  DISCARDING_WRITE = 2 * MDL_HUGE_PAGE_SIZE,
  WORTH_RESERVING = 1 << 20,
};

// What is still to be written.
typedef struct backlog {
  const mdl_piece *pieces;
  size_t count;
  size_t done;  // bytes of the first piece
  bool discards;
} backlog;

static int gather(const backlog *rest, struct iovec batch[PIECES_PER_WRITE]) {
  int used = 0;
  size_t room = rest->discards ? DISCARDING_WRITE : LARGEST_WRITE;
  for (size_t i = 0; i < rest->count && used < PIECES_PER_WRITE && room > 0; i++) {
    const size_t skip = i == 0 ? rest->done : 0;
    const size_t left = rest->pieces[i].size - skip;
    const size_t size = left < room ? left : room;
    if (size) {
      batch[used++] = (struct iovec){(char *)rest->pieces[i].data + skip, size};
      room -= size;
    }
  }
  return used;
}

static void consume(backlog *rest, size_t size) {
  while (rest->count && (size || !rest->pieces->size)) {
    const mdl_piece *piece = rest->pieces;
    const size_t taken = size < piece->size - rest->done ? size : piece->size - rest->done;
    if (rest->discards) {
      // The last write may have ended in the midst of a page.
      const size_t first = rest->done > MDL_HUGE_PAGE_SIZE ? rest->done - MDL_HUGE_PAGE_SIZE : 0;
      mdl_discard_huge_pages((char *)piece->data + first, rest->done + taken - first);
    }
    size -= taken;
    rest->done += taken;
    if (rest->done == piece->size) {
      *rest = (backlog){piece + 1, rest->count - 1, 0, rest->discards};
    }
  }
}

int mdl_pieces_write(int descriptor, const mdl_piece *pieces, size_t count, bool discards) {
  backlog rest = {.pieces = pieces, .count = count, .discards = discards};
  struct iovec batch[PIECES_PER_WRITE];
  int error = 0;
  for (int used = gather(&rest, batch); used && !error; used = gather(&rest, batch)) {
    const ssize_t written = writev(descriptor, batch, used);
    if (written > 0) {
      consume(&rest, (size_t)written);
    } else if (written == 0) {
      error = ENOSPC;
    } else if (errno != EINTR) {
      error = errno;
    }
  }
  // Network file systems report a full disk only now.
  if (close(descriptor) != 0 && errno != EINTR && !error) {
    error = errno;
  }
  return error;
}

// A failure shows when writing.
void mdl_pieces_reserve(int descriptor, const mdl_piece *pieces, size_t count) {
  size_t size = 0;
  for (size_t i = 0; i < count; i++) {
    size += pieces[i].size;
  }
  if (size >= WORTH_RESERVING) {
#ifdef __linux__
    (void)fallocate(descriptor, FALLOC_FL_KEEP_SIZE, 0, (off_t)size);
#else
    (void)descriptor;
#endif
  }
}
