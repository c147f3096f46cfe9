// The `moved` lines of model.schema, which give sizes and arrays another place in older releases.
#include <string.h>

#include "model_schema.h"

bool gen_parse_model_move(model_schema *model, const gen_line *line, model_order *order) {
  if (!gen_word_is(line, 0, "moved")) {
    return false;
  }
  gen_releases releases = {0};
  size_t word = 1;
  while (word < line->count &&
         gen_take_releases(model->source, line, &line->words[word], &releases)) {
    word++;
  }
  if (!releases.until || word == line->count) {
    gen_error(model->source, line, "expected 'moved until=RELEASE' and names");
    return true;
  }
  for (; word < line->count; word++) {
    order->places[order->count++] = (model_place){
        .line = line, .name = line->words[word].text, .releases = releases, .moved = true};
  }
  return true;
}

void gen_settle_model_moves(model_schema *model, model_order *order) {
  model_place *const end = order->places + order->count;
  for (const model_place *move = order->places; move < end; move++) {
    bool declared = false;
    for (model_place *place = order->places; move->moved && place < end; place++) {
      if (!place->moved && strcmp(place->name, move->name) == 0) {
        declared = true;
        place->releases =
            gen_releases_meet(place->releases, (gen_releases){.since = move->releases.until});
      }
    }
    if (move->moved && !declared) {
      gen_error(model->source, move->line, "nothing named '%s' can stand here", move->name);
    }
  }
}
