// Gathered writes that go on after a short count or a signal.
#define _GNU_SOURCE  // for fallocate
#include "base/pieces.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <sys/uio.h>
#include <unistd.h>

enum {
  PIECES_PER_WRITE = IOV_MAX < 512 ? IOV_MAX : 512,
  LARGEST_WRITE = 1 << 30,
  WORTH_RESERVING = 1 << 20,
};

// What is still to be written.
typedef struct backlog {
  const mdl_piece *pieces;
  size_t count;
  size_t done;  // bytes of the first piece
} backlog;

static int gather(const backlog *rest, struct iovec batch[PIECES_PER_WRITE]) {
  int used = 0;
  size_t room = LARGEST_WRITE;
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
  rest->done += size;
  while (rest->count && rest->done >= rest->pieces->size) {
    rest->done -= rest->pieces->size;
    rest->pieces++;
    rest->count--;
  }
}

int mdl_pieces_write(int descriptor, const mdl_piece *pieces, size_t count) {
  backlog rest = {.pieces = pieces, .count = count};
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
