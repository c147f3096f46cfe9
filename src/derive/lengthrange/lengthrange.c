// Decides where each actuator's length range comes from, and runs and judges the trials.
#include "derive/lengthrange/lengthrange.h"

#include <pthread.h>

#include "base/number.h"
#include "base/parallel.h"
#include "base/rules.h"
#include "derive/lengthrange/trial.h"
#include "model/names.h"

// A batch sets up one trial for all its actuators. That costs the whole model, so they are few.
enum { MAX_BATCHES = 64, MAX_STEPS = 10 * 1000 * 1000 };

typedef struct survey {
  mdl_model *model;
  const mdl_lengthrange_settings *settings;
  double timestep;
  mdl_island_map islands;
  int *actuators;  // those to simulate
  size_t count;
  size_t batches;
  const mdl_progress *progress;
  pthread_mutex_t lock;  // of what follows, and of the progress callback
  size_t done;
} survey;

static double *range_of(const mdl_model *model, int actuator) {
  return MDL_AT(model->actuator_lengthrange, 2, model->actuator_outadr[actuator]);
}

static mdl_loc actuator_loc(const survey *work, int actuator) {
  return mdl_locate(&work->settings->locator, MDL_OBJ_ACTUATOR, actuator, NULL);
}

static bool needs_range(const survey *work, int actuator) {
  const int mode = work->settings->mode;
  const int gain = work->model->actuator_gaintype[actuator];
  const int bias = work->model->actuator_biastype[actuator];
  const bool muscle = gain == MDL_GAIN_MUSCLE || bias == MDL_BIAS_MUSCLE;
  const bool user = gain == MDL_GAIN_USER || bias == MDL_BIAS_USER;
  const bool chosen = mode == MDL_LENGTH_RANGE_ALL || (muscle && mode != MDL_LENGTH_RANGE_NONE) ||
                      (user && mode == MDL_LENGTH_RANGE_MUSCLEUSER);
  const double *range = range_of(work->model, actuator);
  return chosen && !(work->settings->useexisting && range[0] < range[1]);
}

// The range of joint or tendon `id`, whichever kind the actuator drives, or NULL if it has none.
static const double *limit_of(const mdl_model *model, int actuator, int id) {
  if (id >= 0 && mdl_actuator_drives_joint(model, actuator)) {
    return id < model->njnt && model->jnt_limited[id] ? MDL_AT(model->jnt_range, 2, id) : NULL;
  }
  if (id >= 0 && model->actuator_trntype[actuator] == MDL_TRN_TENDON) {
    return id < model->ntendon && model->tendon_limited[id] ? MDL_AT(model->tendon_range, 2, id)
                                                            : NULL;
  }
  return NULL;
}

// Earlier releases look the target up as if actuator_trnid had one column, where it has two. So
// only the first actuator is sure to get its own limit, and every second one is simulated after
// all.
static bool copy_limit(const mdl_context *context, const survey *work, int actuator) {
  const mdl_model *model = work->model;
  const double *own = limit_of(model, actuator, mdl_actuator_target(model, actuator));
  const double *limit = mdl_holds(context, MDL_RULE_USELIMIT_TAKES_OWN_RANGE)
                            ? own
                            : limit_of(model, actuator, model->actuator_trnid[actuator]);
  if (!limit) {
    return false;
  }
  if (!own || own[0] != limit[0] || own[1] != limit[1]) {
    mdl_report(context->diags, MDL_W_SURPRISE, actuator_loc(work, actuator),
               "as in MuJoCo, uselimit gives this actuator the range of another's target, %s to %s",
               mdl_show(limit[0]).text, mdl_show(limit[1]).text);
    mdl_hint(context->diags, "set 'lengthrange' on the actuator, or turn uselimit off");
  }
  memcpy(range_of(model, actuator), limit, 2 * sizeof *limit);
  return true;
}

// Report that there is no range for the actuator, because of `reason`, which is NULL if memory was
// refused for it.
static bool give_up(const mdl_context *context, const survey *work, int actuator, mdl_code code,
                    const char *reason, const char *advice) {
  if (!reason) {
    return false;
  }
  const char *name = mdl_entity_name(work->model, MDL_ENTITY_ACTUATOR, actuator);
  const mdl_loc loc = actuator_loc(work, actuator);
  if (*name) {
    mdl_report(context->diags, code, loc, "cannot find the length range of actuator '%s': %s", name,
               reason);
  } else {
    mdl_report(context->diags, code, loc, "cannot find the length range of actuator %d: %s",
               actuator, reason);
  }
  mdl_hint(context->diags, "set 'lengthrange' on the actuator, or %s", advice);
  return false;
}

static bool can_simulate(const mdl_model *model, const mdl_island *island) {
  bool can = true;
  for (int i = 0; can && i < island->equality_count; i++) {
    can = mdl_trial_simulates_equality(model->eq_type[island->equalities[i]]);
  }
  return can;
}

static bool judge(const mdl_context *context, const survey *work, mdl_arena *arena, int actuator,
                  const mdl_trial_lengths ends[2]) {
  double *range = range_of(work->model, actuator);
  range[0] = ends[0].least;
  range[1] = ends[1].most;
  if (range[1] <= range[0]) {
    return give_up(context, work, actuator, MDL_E_NO_CONVERGENCE,
                   "pushing it leaves it no longer than pulling it does",
                   "attach it to something that it can move");
  }
  for (int i = 0; i < 2; i++) {
    if (ends[i].most - ends[i].least > work->settings->tolrange * (range[1] - range[0])) {
      const char *reason = mdl_arena_format(
          arena, "its %s length was still moving between %s and %s at the end of the simulation",
          i ? "greatest" : "least", mdl_show(ends[i].least).text, mdl_show(ends[i].most).text);
      return give_up(context, work, actuator, MDL_E_NO_CONVERGENCE, reason,
                     "limit the joints that it moves, or raise 'inttotal' in <lengthrange>");
    }
  }
  return true;
}

static bool find_range(const mdl_context *context, const survey *work, mdl_trial *trial,
                       int actuator) {
  mdl_island_gather(&trial->island, &work->islands, actuator, &trial->row);
  if (!can_simulate(work->model, &trial->island)) {
    return give_up(context, work, actuator, MDL_E_UNSUPPORTED,
                   "it moves a flex that has a vertex or strain equality",
                   "give the flex an edge equality");
  }
  mdl_trial_lengths ends[2];
  if (!mdl_trial_run(trial, actuator, -1, &ends[0]) ||
      !mdl_trial_run(trial, actuator, 1, &ends[1])) {
    return !trial->out_of_memory &&
           give_up(context, work, actuator, MDL_E_NO_CONVERGENCE, "the simulation blew up",
                   "lower 'timestep' or 'accel' in <lengthrange>");
  }
  return judge(context, work, trial->arena, actuator, ends);
}

static void report_progress(survey *work, size_t newly_done) {
  if (work->progress) {
    pthread_mutex_lock(&work->lock);
    work->done += newly_done;
    work->progress->report(work->progress->user, work->done, work->count);
    pthread_mutex_unlock(&work->lock);
  }
}

static void report_pulse(void *work) { report_progress(work, 0); }

static bool run_batch(const mdl_context *context, void *shared, size_t batch) {
  survey *work = shared;
  mdl_arena arena = {.heap = context->heap};
  mdl_trial trial;
  const bool ready = mdl_trial_init(&trial, &arena, work->model, work->settings, work->timestep);
  trial.pulse = report_pulse;
  trial.pulse_user = work;
  bool ok = ready;
  const size_t end = work->count * (batch + 1) / work->batches;
  for (size_t i = work->count * batch / work->batches; i < end; i++) {
    ok = ready && !trial.out_of_memory && find_range(context, work, &trial, work->actuators[i]) &&
         ok;
    report_progress(work, 1);
  }
  mdl_arena_free(&arena);
  return ok;
}

static bool check_duration(const mdl_context *context, const survey *work) {
  const mdl_lengthrange_settings *settings = work->settings;
  if (work->timestep > 0 && settings->interval > 0 && settings->inttotal > 0 &&
      settings->inttotal / work->timestep <= MAX_STEPS) {
    return true;
  }
  return give_up(context, work, work->actuators[0], MDL_E_BAD_VALUE,
                 "the simulation needs a positive duration of at most ten million steps",
                 "correct 'inttotal', 'interval' and 'timestep' in <lengthrange>");
}

static bool survey_actuators(const mdl_context *context, survey *work, mdl_arena *arena) {
  work->actuators = mdl_arena_raw(arena, (size_t)work->model->nactuator, sizeof(int));
  if (!work->actuators) {
    return false;
  }
  for (int actuator = 0; actuator < work->model->nactuator; actuator++) {
    if (needs_range(work, actuator) &&
        !(work->settings->uselimit && copy_limit(context, work, actuator))) {
      work->actuators[work->count++] = actuator;
    }
  }
  if (work->count == 0) {
    return true;
  }
  if (!check_duration(context, work) || !mdl_island_map_build(&work->islands, arena, work->model)) {
    return false;
  }
  report_progress(work, 0);
  work->batches = work->count < MAX_BATCHES ? work->count : MAX_BATCHES;
  return mdl_parallel(context, work->batches, run_batch, work);
}

bool mdl_derive_length_ranges(const mdl_context *context, mdl_model *model,
                              const mdl_lengthrange_settings *settings) {
  survey work = {
      .model = model,
      .settings = settings,
      .timestep = settings->timestep > 0 ? settings->timestep : model->opt.timestep,
      .progress = context->options->progress,
      .lock = PTHREAD_MUTEX_INITIALIZER,
  };
  mdl_arena arena = {.heap = context->heap};
  const bool ok = survey_actuators(context, &work, &arena);
  mdl_arena_free(&arena);
  pthread_mutex_destroy(&work.lock);
  return ok;
}
