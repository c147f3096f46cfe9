// A hash table of counted entries. Those that nobody holds wait in a queue to be dropped.
#include "base/cache.h"

#include <pthread.h>

#include "base/pages.h"
#include "libmodel/cache.h"

enum {
  FIRST_BUCKETS = 64,
  OWN_PAGES_SIZE = 64 << 10,  // smaller blocks would waste pages, and split the mapping too often
};

// Precedes each block of an entry, unless that has pages of its own.
typedef struct block {
  _Alignas(max_align_t) struct block *next;
  void *pages;
  size_t size;
} block;

struct mdl_entry {
  mdl_cache *cache;
  mdl_heap heap;  // its own, so that it knows its size
  block *blocks;
  mdl_digest key;
  size_t holders;
  uint64_t era;  // of the table in which it was published; 0 until then
  mdl_entry *next_in_bucket;
  mdl_entry *older;  // in the queue
  mdl_entry *newer;
  max_align_t value[];
};

struct mdl_cache {
  pthread_mutex_t mutex;
  mdl_heap heap;
  mdl_pages pages;
  mdl_entry *first_buckets[FIRST_BUCKETS];
  mdl_entry **buckets;  // those, or a heap block
  size_t bucket_count;  // a power of two
  size_t count;
  mdl_entry *oldest;
  mdl_entry *newest;
  uint64_t limit;
  uint64_t size;
  uint64_t idle_size;
  uint64_t era;
  size_t users;  // the owner, and each entry that is held
};

mdl_cache *mdl_cache_new(uint64_t limit, const mdl_options *options) {
  mdl_heap heap;
  mdl_heap_init(&heap, mdl_options_resolve(options).allocator, UINT64_MAX);
  mdl_cache *cache = mdl_heap_array(&heap, 1, sizeof *cache);
  if (!cache || pthread_mutex_init(&cache->mutex, NULL) != 0) {
    mdl_heap_free(&heap, cache);
    return NULL;
  }
  mdl_heap_copy(&cache->heap, &heap);
  cache->buckets = cache->first_buckets;
  cache->bucket_count = FIRST_BUCKETS;
  cache->limit = limit;
  cache->era = 1;
  cache->users = 1;
  return cache;
}

static void lock(mdl_cache *cache) { (void)pthread_mutex_lock(&cache->mutex); }

static void unlock(mdl_cache *cache) { (void)pthread_mutex_unlock(&cache->mutex); }

// The link that points to the entry with this key, or else the end of its bucket.
static mdl_entry **link_to(const mdl_cache *cache, mdl_digest key) {
  mdl_entry **link = &cache->buckets[key.words[0] & (cache->bucket_count - 1)];
  while (*link && !mdl_digests_equal((*link)->key, key)) {
    link = &(*link)->next_in_bucket;
  }
  return link;
}

static void enqueue(mdl_cache *cache, mdl_entry *entry) {
  entry->older = cache->newest;
  entry->newer = NULL;
  *(cache->newest ? &cache->newest->newer : &cache->oldest) = entry;
  cache->newest = entry;
  cache->idle_size += entry->heap.used;
}

static void dequeue(mdl_cache *cache, const mdl_entry *entry) {
  *(entry->older ? &entry->older->newer : &cache->oldest) = entry->newer;
  *(entry->newer ? &entry->newer->older : &cache->newest) = entry->older;
  cache->idle_size -= entry->heap.used;
}

static void free_entry(mdl_entry *entry) {
  mdl_heap heap;
  mdl_heap_copy(&heap, &entry->heap);
  for (block *each = entry->blocks, *next = NULL; each; each = next) {
    next = each->next;
    mdl_pages_release(each->pages, each->size);
    mdl_heap_free(&heap, each);
  }
  mdl_heap_free(&heap, entry);
}

static void trim(mdl_cache *cache) {
  while (cache->size > cache->limit && cache->oldest) {
    mdl_entry *entry = cache->oldest;
    dequeue(cache, entry);
    *link_to(cache, entry->key) = entry->next_in_bucket;
    cache->count--;
    cache->size -= entry->heap.used;
    free_entry(entry);
  }
}

// The cache is locked, and is unlocked or gone afterwards.
static void leave(mdl_cache *cache) {
  trim(cache);
  const bool is_last = --cache->users == 0;
  unlock(cache);
  if (is_last) {
    (void)pthread_mutex_destroy(&cache->mutex);
    mdl_pages_close(&cache->pages);
    mdl_heap heap;
    mdl_heap_copy(&heap, &cache->heap);
    mdl_heap_free(&heap, cache->buckets == cache->first_buckets ? NULL : cache->buckets);
    mdl_heap_free(&heap, cache);
  }
}

void mdl_cache_free(mdl_cache *cache) {
  if (cache) {
    lock(cache);
    cache->limit = 0;
    leave(cache);
  }
}

// Nothing that was half changed can be trusted, so it is abandoned, and the cache is never freed.
void mdl_cache_after_fork(mdl_cache *cache) {
  if (pthread_mutex_trylock(&cache->mutex) == 0) {
    unlock(cache);
    return;
  }
  (void)pthread_mutex_init(&cache->mutex, NULL);
  memset((void *)cache->first_buckets, 0, sizeof cache->first_buckets);
  cache->buckets = cache->first_buckets;
  cache->bucket_count = FIRST_BUCKETS;
  cache->count = 0;
  cache->oldest = cache->newest = NULL;
  cache->size = cache->idle_size = 0;
  cache->pages = (mdl_pages){0};
  cache->era++;
  cache->users = SIZE_MAX / 2;
}

void mdl_cache_set_limit(mdl_cache *cache, uint64_t limit) {
  lock(cache);
  cache->limit = limit;
  trim(cache);
  unlock(cache);
}

uint64_t mdl_cache_size(mdl_cache *cache) {
  lock(cache);
  const uint64_t size = cache->size;
  unlock(cache);
  return size;
}

uint64_t mdl_cache_size_in_use(mdl_cache *cache) {
  lock(cache);
  const uint64_t size = cache->size - cache->idle_size;
  unlock(cache);
  return size;
}

mdl_entry *mdl_entry_new(const mdl_context *context, size_t size) {
  mdl_cache *cache = context->options->cache;
  mdl_heap heap;
  mdl_heap_init(&heap, &cache->heap.allocator, context->heap->limit);
  mdl_entry *entry = mdl_heap_array(&heap, 1, sizeof *entry + size);
  if (!entry) {
    context->heap->fault = heap.fault;
    return NULL;
  }
  mdl_heap_copy(&entry->heap, &heap);
  entry->cache = cache;
  entry->holders = 1;
  lock(cache);
  cache->users++;
  unlock(cache);
  return entry;
}

// NULL if the block is to come from the heap, as all do with a caller's allocator.
static void *take_pages(mdl_entry *entry, size_t size) {
  if (size < OWN_PAGES_SIZE || size > SIZE_MAX / 2 || entry->heap.allocator.allocate) {
    return NULL;
  }
  lock(entry->cache);
  void *pages = mdl_pages_take(&entry->cache->pages, size);
  unlock(entry->cache);
  if (pages && !mdl_heap_charge(&entry->heap, size)) {
    mdl_pages_release(pages, size);
    return NULL;
  }
  return pages;
}

void *mdl_entry_allocate(const mdl_context *context, mdl_entry *entry, size_t size) {
  void *pages = take_pages(entry, size);
  const size_t own_size = pages ? size : 0;
  block *added = mdl_heap_array(&entry->heap, 1, sizeof *added + size - own_size);
  if (!added) {
    mdl_pages_release(pages, own_size);
    context->heap->fault = entry->heap.fault;
    return NULL;
  }
  *added = (block){entry->blocks, pages, own_size};
  entry->blocks = added;
  return pages ? pages : added + 1;
}

// Without the memory, the buckets only get longer.
static void spread(mdl_cache *cache) {
  mdl_entry **old = cache->buckets;
  const size_t old_count = cache->bucket_count;
  mdl_entry **buckets = mdl_heap_array(&cache->heap, 2 * old_count, sizeof(mdl_entry *));
  if (!buckets) {
    return;
  }
  cache->buckets = buckets;
  cache->bucket_count = 2 * old_count;
  for (size_t i = 0; i < old_count; i++) {
    for (mdl_entry *each = old[i], *next = NULL; each; each = next) {
      next = each->next_in_bucket;
      each->next_in_bucket = NULL;
      *link_to(cache, each->key) = each;
    }
  }
  mdl_heap_free(&cache->heap, old == cache->first_buckets ? NULL : old);
}

void mdl_entry_publish(mdl_entry *entry, mdl_digest key) {
  mdl_cache *cache = entry->cache;
  lock(cache);
  if (cache->count >= cache->bucket_count) {
    spread(cache);
  }
  mdl_entry **link = link_to(cache, key);
  if (!*link) {
    *link = entry;
    entry->key = key;
    entry->era = cache->era;
    cache->count++;
    cache->size += entry->heap.used;
    trim(cache);
  }
  unlock(cache);
}

mdl_entry *mdl_entry_find(const mdl_context *context, mdl_digest key) {
  mdl_cache *cache = context->options->cache;
  if (!cache) {
    return NULL;
  }
  lock(cache);
  mdl_entry *entry = *link_to(cache, key);
  if (entry && entry->holders++ == 0) {
    dequeue(cache, entry);
    cache->users++;
  }
  unlock(cache);
  return entry;
}

void *mdl_entry_value(const mdl_entry *entry) { return (void *)entry->value; }

void mdl_entry_retain(mdl_entry *entry) {
  lock(entry->cache);
  entry->holders++;
  unlock(entry->cache);
}

void mdl_entry_release(mdl_entry *entry) {
  if (!entry) {
    return;
  }
  mdl_cache *cache = entry->cache;
  lock(cache);
  if (--entry->holders) {
    unlock(cache);
    return;
  }
  if (entry->era == cache->era) {
    enqueue(cache, entry);
  } else {
    free_entry(entry);
  }
  leave(cache);
}
