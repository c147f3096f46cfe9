# Compare a report of conform with the known misses in the file `list`.
#
# conform prints a fault once for each model, even if it fails several checks. So a listed miss
# may go unprinted when its model has another, and the totals decide whether the list is exact.

function fail(message) {
  print "conform: " message
  failed = 1
}

BEGIN {
  while ((getline line < list) > 0) {
    if (line !~ /^(#|$)/ && !(line in known)) {
      split(line, field, "\t")
      known[line] = field[2]
      listed[field[1]]++
    }
  }
}

match($0, /: (loads|behaves|fields|exact|canonical|portable): /) {
  model = substr($0, 1, RSTART - 1)
  check = substr($0, RSTART + 2, RLENGTH - 4)
  missing[model] = 1
  if (!((check "\t" model) in known)) {
    fail("new miss: " $0)
  }
  next
}

{ print }

/^of [0-9]+: / {
  finished = 1
  gsub(/[:,]/, "")
  for (i = 3; i < NF; i += 2) {
    missed[$i] = $2 - $(i + 1)
  }
}

END {
  if (!finished) {
    fail("it stopped before its summary")
    exit 2
  }
  for (line in known) {
    if (!(known[line] in missing)) {
      fail("now passes, so remove it from known-misses.tsv: " line)
    }
  }
  for (check in missed) {
    if (missed[check] != listed[check] + 0) {
      fail(missed[check] " models miss '" check "', and known-misses.tsv lists " listed[check] + 0)
    }
  }
  exit failed
}
