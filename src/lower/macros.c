// Expanding attach, replicate, composite and flexcomp, in the order in which they are written.
#include "lower/compose/macros.h"
#include "base/rules.h"

#include "lower/compose/budget.h"
#include "lower/compose/referrers.h"
#include "lower/composite/composite.h"
#include "lower/flexcomp/flexcomp.h"
#include "lower/keyframes.h"
#include "lower/passes.h"

// Lower a file's assets and poses, and expand its macros; its frames stay. This happens once for
// each spec in a history, the root's first. NULL when memory is refused or a limit is passed.
static mdl_assembly *assemble(mdl_history *history, mdl_spec *spec);

// A body, frame or replicate whose children are being put back.
typedef struct level {
  mdl_element *element;
  mdl_element *next;
  mdl_element *before;  // the sibling before it
  int32_t frames;       // around its children, within their body
  int32_t singles;      // replicates around it that make one copy
  bool replicated;
} level;

enum { MOST_SECTIONS = 32 };

// The last element of each section that has been entered.
typedef struct marks {
  mdl_element *last[MOST_SECTIONS];
} marks;

static marks mark_sections(const mdl_root *root) {
  marks result = {0};
  size_t i = 0;
  for (const mdl_element *section = root->base.first_child; section; section = section->next) {
    result.last[i++] = section->last_child;
  }
  return result;
}

static void start_trace(const mdl_assembly *self, mdl_element *top) {
  for (mdl_element *element = top; element; element = mdl_element_next(element, top)) {
    element->index = self->trace;
  }
}

// The names of what is `generated` have not been counted yet.
static bool enter_sections(mdl_assembly *self, const marks *since, bool generated) {
  const mdl_root *root = self->spec->root;
  size_t i = 0;
  for (const mdl_element *section = root->base.first_child; section; section = section->next, i++) {
    if (section == &root->world->base || section == &root->main_class->base) {
      continue;
    }
    for (mdl_element *each = since->last[i] ? since->last[i]->next : section->first_child; each;
         each = each->next) {
      if ((generated && !mdl_spend_tree_names(self->history, each, 0)) ||
          !mdl_assembly_enter_all(self, each)) {
        return false;
      }
    }
  }
  return true;
}

// Outside a replicate, indexing finds a repeated name. Inside, the original will be gone by then.
static void check_name(mdl_assembly *self, const level *at, const mdl_element *element) {
  const mdl_symbol *taken = at->replicated && element->name
                                ? mdl_assembly_find(self, element->tag->kind, element->name)
                                : NULL;
  if (taken) {
    mdl_report_duplicate(self->context, element, taken->element);
    self->failed = true;
  }
}

static bool place_generated(mdl_assembly *self, mdl_element *holder, mdl_element *parent,
                            int32_t frames) {
  start_trace(self, holder);
  holder->index = frames;
  holder->parent = parent;
  if (!mdl_spend_tree_names(self->history, holder, 0) || !mdl_assembly_enter_all(self, holder)) {
    return false;
  }
  mdl_element_append(parent, holder);
  return true;
}

// Put a rod's twist bodies after the world's bodies so far, the last of which may be in a <frame>.
static bool place_twists(mdl_assembly *self, const level *at, mdl_element *twists) {
  mdl_element *parent = at->element;
  int32_t frames = 0;
  for (mdl_element *each = at->element; !mdl_is(each, MDL_TAG_WORLDBODY); each = each->parent) {
    const bool is_frame = mdl_is(each, MDL_TAG_FRAME);
    parent = is_frame ? parent : each->parent;
    frames = is_frame ? frames + 1 : 0;
  }
  return place_generated(self, twists, parent, frames);
}

static mdl_element *new_holder(mdl_spec *spec, const level *at, const mdl_element *macro) {
  mdl_element *holder = mdl_is(macro, MDL_TAG_COMPOSITE)
                            ? mdl_element_new(spec->arena, MDL_TAG_FRAME, NULL, macro->loc)
                            : mdl_element_clone(spec->arena, macro);
  if (holder) {
    holder->name = NULL;
    holder->parent = at->element;
    holder->default_class = mdl_inherited_class(spec, at->element);
  }
  return holder;
}

static bool generate_flex(mdl_assembly *self, const level *at, mdl_flexcomp *comp,
                          mdl_element *holder, mdl_element **twists) {
  const mdl_symbol *mesh = comp->mesh ? mdl_assembly_find(self, MDL_OBJ_MESH, comp->mesh) : NULL;
  if (!mdl_holds(self->context, MDL_RULE_FLEXES_MAY_SLEEP)) {
    mdl_report(
        self->context->diags, MDL_W_RELEASE, comp->base.loc,
        "this <flexcomp> is expanded as in MuJoCo 3.9; %s may generate other bodies and elements",
        mdl_show_release(self->spec->release).text);
  }
  *twists = new_holder(self->spec, at, &comp->base);
  const mdl_flexcomp_site site = {holder, *twists, mesh ? (const mdl_mesh *)mesh->element : NULL};
  return *twists && mdl_lower_flexcomp(self->context, self->spec, comp, &site);
}

// The bodies are held by a stand-in: a frame, or for a flexcomp a clone whose `index` tells how
// many of the enclosing frames they ignore.
static bool generate(mdl_assembly *self, const level *at, mdl_element *macro) {
  mdl_spec *spec = self->spec;
  const bool is_cable = mdl_is(macro, MDL_TAG_COMPOSITE);
  const marks before = mark_sections(spec->root);
  const size_t errors = mdl_diags_errors(self->context->diags);
  mdl_element *holder = new_holder(spec, at, macro);
  mdl_element *twists = NULL;
  if (!holder || !(is_cable ? mdl_lower_composite(self->context, spec, &self->settings,
                                                  (const mdl_composite *)macro, holder)
                            : generate_flex(self, at, (mdl_flexcomp *)macro, holder, &twists))) {
    return false;
  }
  self->failed |= mdl_diags_errors(self->context->diags) != errors;
  return place_generated(self, holder, at->element, at->frames) &&
         (!twists || !twists->first_child || place_twists(self, at, twists)) &&
         enter_sections(self, &before, true) && mdl_assembly_has_room(self, macro, 0);
}

static bool expand_leaf(mdl_assembly *self, const level *at, mdl_element *macro) {
  if (macro->broken) {
    self->failed = true;
    return true;
  }
  if (!mdl_is(macro, MDL_TAG_ATTACH)) {
    return generate(self, at, macro);
  }
  mdl_attachment what;
  if (!mdl_find_attachment(self, (const mdl_attach *)macro, true, &what)) {
    self->failed = true;
    return true;
  }
  return mdl_attach_copy(self, &what, at->element);
}

static bool close_replicate(mdl_assembly *self, const level *at) {
  mdl_element *replicate = at->element;
  mdl_element *parent = replicate->parent;
  self->failed |= replicate->broken;
  if (!mdl_expand_replicate(self, (mdl_replicate *)replicate, at->singles)) {
    return false;
  }
  *(at->before ? &at->before->next : &parent->first_child) = replicate->next;
  parent->last_child = replicate->next ? parent->last_child : at->before;
  return true;
}

typedef MDL_VECTOR(level) level_stack;

static bool is_single(const mdl_element *element) {
  return mdl_is(element, MDL_TAG_REPLICATE) && ((const mdl_replicate *)element)->count == 1;
}

static void check_joint(mdl_assembly *self, const level *at, const mdl_element *joint) {
  const mdl_element *owner = at->element;
  while (at->replicated && mdl_is(owner, MDL_TAG_FRAME)) {
    owner = owner->parent;
  }
  if (mdl_is(owner, MDL_TAG_REPLICATE) &&
      mdl_holds(self->context, MDL_RULE_REPLICATE_REFUSES_JOINTS)) {
    self->failed = true;
    if (mdl_report_at(self->context, joint, NULL, MDL_E_BAD_TREE,
                      "the copies of this joint would all move the body around the <replicate>")) {
      mdl_hint(self->context->diags, "put it inside a <body>, or outside the <replicate>");
    }
  }
}

static bool put_back(mdl_assembly *self, level_stack *levels, mdl_element *element) {
  const level *at = &levels->items[levels->count - 1];
  const bool is_body = mdl_is(element, MDL_TAG_BODY);
  const bool opens = is_body || element->tag->lax;
  if (element->tag->kind == MDL_OBJ_JOINT) {
    check_joint(self, at, element);
  }
  if (!opens && element->tag->macro) {
    return expand_leaf(self, at, element);
  }
  check_name(self, at, element);
  const level inner = {.element = element,
                       .next = opens ? mdl_element_take_children(element) : NULL,
                       .before = at->element->last_child,
                       .frames = is_body ? 0 : at->frames + 1,
                       .singles = at->singles + is_single(at->element),
                       .replicated = at->replicated || mdl_is(element, MDL_TAG_REPLICATE)};
  if (!mdl_assembly_enter_all(self, element)) {
    return false;
  }
  mdl_element_append(at->element, element);
  return !opens || MDL_PUSH(&self->history->arena, levels, inner);
}

static bool expand_tree(mdl_assembly *self) {
  mdl_element *world = &self->spec->root->world->base;
  level_stack levels = {0};
  bool ok = MDL_PUSH(&self->history->arena, &levels,
                     (level){.element = world, .next = mdl_element_take_children(world)}) &&
            mdl_assembly_enter(self, world);
  while (ok && levels.count) {
    level *at = &levels.items[levels.count - 1];
    mdl_element *element = at->next;
    if (element) {
      at->next = element->next;
      ok = put_back(self, &levels, element);
    } else {
      ok = !mdl_is(at->element, MDL_TAG_REPLICATE) || close_replicate(self, at);
      levels.count--;
    }
  }
  return ok;
}

// At each replicate MuJoCo forgets the instances that nothing uses, such as its originals'.
static void sweep_instances(const mdl_assembly *self) {
  for (mdl_element *plugin = self->spec->root->extension->first_child; plugin;
       plugin = plugin->next) {
    for (mdl_element *each = mdl_element_take_children(plugin); each;) {
      mdl_element *next = each->next;
      const mdl_symbol *symbol =
          each->name ? mdl_assembly_find(self, MDL_OBJ_PLUGIN, each->name) : NULL;
      if (!symbol || symbol->users || symbol->bearers > 1 ||
          symbol->serial > self->last_replicate) {
        mdl_element_append(plugin, each);
      }
      each = next;
    }
  }
}

// Model assets leave the spec. The `index` of each becomes that of its file in the history.
static bool assemble_model_assets(mdl_assembly *self) {
  mdl_element *section = self->spec->root->asset;
  bool ok = true;
  for (mdl_element *each = mdl_element_take_children(section); each;) {
    mdl_element *next = each->next;
    if (!mdl_is(each, MDL_TAG_MODEL)) {
      mdl_element_append(section, each);
    } else if (ok) {
      const mdl_assembly *child =
          assemble(self->history, (mdl_spec *)((mdl_model_asset *)each)->spec);
      ok = child &&
           (!each->name || mdl_names_add(&self->models, &self->history->arena, each->name, each));
      each->index = ok ? child->file : 0;
      self->failed |= !ok || child->failed;
    }
    each = next;
  }
  return ok;
}

// Start the traces. Returns in `has_macros` whether there is anything to expand.
static bool survey(mdl_assembly *self, bool *has_macros) {
  mdl_element *top = &self->spec->root->base;
  for (mdl_element *element = top; element; element = mdl_element_next(element, top)) {
    element->index = self->trace;
    if (!mdl_spend_names(self->history, element, 0)) {
      return false;
    }
    if (element->tag->macro && !mdl_is(element, MDL_TAG_FRAME)) {
      *has_macros = true;
      self->copies_itself |= mdl_is(element, MDL_TAG_REPLICATE) ||
                             (mdl_is(element, MDL_TAG_ATTACH) && !((mdl_attach *)element)->model);
    } else if (mdl_is(element, MDL_TAG_GEOM)) {
      ((mdl_geom *)element)->fitaabb = self->settings.fitaabb;
    } else if (mdl_is(element, MDL_TAG_JOINT) && ((mdl_joint *)element)->ref != 0) {
      const mdl_trace trace = {.settings = &self->settings, .ref = ((mdl_joint *)element)->ref};
      if (!mdl_set_trace(self->history, element, trace)) {
        return false;
      }
    }
  }
  return true;
}

static bool expand(mdl_assembly *self) {
  mdl_element *keys = self->spec->root->keyframe;
  if (!enter_sections(self, &(marks){0}, false)) {
    return false;
  }
  // Later releases read the keyframes last, so the file's own macros do not see them.
  const bool hides = mdl_holds(self->context, MDL_RULE_KEYFRAMES_FOLLOW_MACROS);
  mdl_element *hidden = hides ? mdl_element_take_children(keys) : NULL;
  const bool ok = expand_tree(self);
  for (mdl_element *next; hidden; hidden = next) {
    next = hidden->next;
    mdl_element_append(keys, hidden);
  }
  if (!ok) {
    return false;
  }
  mdl_settle_borrowed_classes(self);
  mdl_sweep_referrers(self);
  sweep_instances(self);
  return mdl_keys_finish_file(self) && !self->context->heap->fault;
}

static mdl_assembly *new_assembly(mdl_history *history, mdl_spec *spec) {
  mdl_assembly *self = MDL_NEW(&history->arena, mdl_assembly, 1);
  if (!self) {
    return NULL;
  }
  self->history = history;
  self->context = history->context;
  self->spec = spec;
  self->file = (int32_t)history->files.count;
  self->trace = (int32_t)history->traces.count;
  return MDL_PUSH(&history->arena, &history->files, self) &&
                 MDL_PUSH(&history->arena, &history->traces,
                          (mdl_trace){.settings = &self->settings})
             ? self
             : NULL;
}

// It recurses once for each level of files, which reading has limited.
static mdl_assembly *assemble(mdl_history *history, mdl_spec *spec) {
  for (size_t i = 0; i < history->files.count; i++) {
    if (history->files.items[i]->spec == spec) {
      return history->files.items[i];
    }
  }
  mdl_assembly *self = new_assembly(history, spec);
  if (!self) {
    return NULL;
  }
  mdl_settings *settings = spec->root->compiler;
  const bool is_root = self->file == 0;
  // The root's strippath counts for the assets of every file.
  settings->strippath = is_root ? settings->strippath : history->files.items[0]->settings.strippath;
  mdl_check_euler_sequence(self->context, settings);
  self->settings = *settings;
  bool needs_names = !is_root;
  return assemble_model_assets(self) && mdl_shadow_classes(self) && survey(self, &needs_names) &&
                 mdl_lower_assets(self->context, spec) && mdl_lower_poses(self->context, spec) &&
                 (!needs_names || expand(self))
             ? self
             : NULL;
}

// Indexing is about to overwrite the numbers of the traces.
static bool note_traces(mdl_history *history, mdl_spec *spec) {
  mdl_element *top = &spec->root->base;
  for (mdl_element *element = top; element; element = mdl_element_next(element, top)) {
    if (mdl_is_traced(element) &&
        !MDL_PUSH(&history->arena, &history->traced, (mdl_traced){element, element->index})) {
      return false;
    }
  }
  return true;
}

bool mdl_lower_macros(mdl_history *history, mdl_spec *spec) {
  mdl_assembly *self = mdl_check_expansion(history->context, spec) ? assemble(history, spec) : NULL;
  if (!self || self->failed || !mdl_keys_finish_model(self)) {
    return false;
  }
  return (history->files.count == 1 && !history->keys.count) || note_traces(history, spec);
}
