// The modes of deformation that a strain equality holds at zero.
#include "base/linalg.h"
#include "compile/flex/flex.h"

enum { MOST_SWEEPS = 200, RIGID_MOTIONS = 6, MOST_PATCH_DOFS = 27 };

// Where the iteration stops decides which of equally stiff modes it finds, so these are MuJoCo's.
static const double settled = 1e-12;
static const double negligible = 1e-15;

// A mode with less than this share of the greatest stiffness is a rigid motion.
static const double rigid_share = 1e-8;

static double off_diagonal_square(const double *matrix, size_t size) {
  double sum = 0;
  for (size_t row = 0; row < size; row++) {
    for (size_t column = row + 1; column < size; column++) {
      sum += matrix[row * size + column] * matrix[row * size + column];
    }
  }
  return sum;
}

static void mix(double *a, double *b, size_t stride, size_t count, double cosine, double sine) {
  for (size_t i = 0; i < count * stride; i += stride) {
    const double old = a[i];
    a[i] = cosine * old - sine * b[i];
    b[i] = sine * old + cosine * b[i];
  }
}

// The Jacobi rotation that clears entry (p, q). The rows of `vectors` turn along.
static void clear_entry(double *matrix, double *vectors, size_t size, size_t p, size_t q) {
  double *first = matrix + p * size;
  double *second = matrix + q * size;
  const double cotangent = (second[q] - first[p]) / (2 * first[q]);
  const double tangent =
      (cotangent >= 0 ? 1 : -1) / (fabs(cotangent) + sqrt(1 + cotangent * cotangent));
  const double cosine = 1 / sqrt(1 + tangent * tangent);
  const double diagonal[2] = {first[p] - tangent * first[q], second[q] + tangent * first[q]};
  mix(matrix + p, matrix + q, size, size, cosine, tangent * cosine);
  mix(vectors + p * size, vectors + q * size, 1, size, cosine, tangent * cosine);
  first[p] = diagonal[0];
  second[q] = diagonal[1];
  first[q] = 0;
  second[p] = 0;
  for (size_t i = 0; i < size; i++) {
    first[i] = matrix[i * size + p];
    second[i] = matrix[i * size + q];
  }
}

static void diagonalize(double *matrix, double *vectors, size_t size) {
  for (size_t i = 0; i < size * size; i++) {
    vectors[i] = i % (size + 1) == 0;
  }
  for (int sweep = 0; sweep < MOST_SWEEPS && off_diagonal_square(matrix, size) >= settled * settled;
       sweep++) {
    for (size_t p = 0; p < size; p++) {
      for (size_t q = p + 1; q < size; q++) {
        if (fabs(matrix[p * size + q]) >= negligible) {
          clear_entry(matrix, vectors, size, p, q);
        }
      }
    }
  }
}

void mdl_strain_modes(double *matrix, size_t size, double *work) {
  double *vectors = work + size * size;
  memcpy(work, matrix, size * size * sizeof *work);
  memset(matrix, 0, size * size * sizeof *matrix);
  diagonalize(work, vectors, size);
  double greatest = 0;
  for (size_t i = 0; i < size; i++) {
    greatest = fmax(greatest, fabs(work[i * (size + 1)]));
  }
  // Room must remain for the count and for a twist.
  size_t count = 0;
  for (size_t i = 0; i < size && count + 2 < size; i++) {
    const double stiffness = -work[i * (size + 1)];
    if (stiffness > greatest * rigid_share) {
      for (size_t j = 0; j < size; j++) {
        matrix[1 + count * size + j] = sqrt(stiffness) * vectors[i * size + j];
      }
      count++;
    }
  }
  matrix[0] = (double)count;
}

// Translations along the axes, then rotations about them.
static void rigid_motion(size_t index, const double *nodes, size_t count, double *motion) {
  double axis[3] = {0};
  axis[index % 3] = 1;
  for (size_t node = 0; node < count; node++) {
    double arm[3];
    mdl_sub3(arm, nodes + 3 * node, nodes);
    mdl_cross3(arm, axis, arm);
    mdl_copy3(motion + 3 * node, index < 3 ? axis : arm);
  }
}

static void remove_share(double *vector, const double *unit, size_t size) {
  double share = 0;
  for (size_t i = 0; i < size; i++) {
    share += vector[i] * unit[i];
  }
  for (size_t i = 0; i < size; i++) {
    vector[i] -= share * unit[i];
  }
}

void mdl_add_twist_mode(double *modes, const double *nodes, size_t side, size_t normal,
                        double stiffness) {
  const size_t size = 3 * side * side;
  double motions[RIGID_MOTIONS + 1][MOST_PATCH_DOFS] = {{0}};
  double *twist = motions[RIGID_MOTIONS];
  for (size_t u = 0; u < side; u++) {
    for (size_t v = 0; v < side; v++) {
      const double step = 2 / (double)(side - 1);
      twist[3 * (u * side + v) + normal] = (1 - step * (double)u) * (1 - step * (double)v);
    }
  }
  for (size_t i = 0; i <= RIGID_MOTIONS; i++) {
    if (i < RIGID_MOTIONS) {
      rigid_motion(i, nodes, side * side, motions[i]);
    }
    for (size_t earlier = 0; earlier < i; earlier++) {
      remove_share(motions[i], motions[earlier], size);
    }
    mdl_normalize(motions[i], size);
  }
  double *mode = modes + 1 + (size_t)modes[0] * size;
  for (size_t i = 0; i < size; i++) {
    mode[i] = sqrt(stiffness) * twist[i];
  }
  modes[0]++;
}
