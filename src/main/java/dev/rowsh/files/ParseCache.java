package dev.rowsh.files;

import java.util.LinkedHashMap;
import java.util.Map;

/** A session's latest parses, each good for as long as its file stays as it was. */
public final class ParseCache {
  private static final int MOST_KEPT = 32;

  /** A parse, and the {@link SourceFile#version} that its file had before it was read. */
  record Entry<T>(ParsedFile<T> parsed, Object version) {
    boolean isCurrent() {
      return version.equals(parsed.file().version());
    }
  }

  private final Map<Object, Entry<?>> kept = new LinkedHashMap<>(16, 0.75f, true);

  private ParseCache() {}

  /** The file as it is now, parsed only if the cache does not have it. */
  public static <T> ParsedFile<T> get(SourceFile file, SourceFormat<T> format) {
    return entry(file, format).parsed();
  }

  static <T> Entry<T> entry(SourceFile file, SourceFormat<T> format) {
    return file.workspace().shared(ParseCache.class, ParseCache::new).current(file, format);
  }

  private synchronized <T> Entry<T> current(SourceFile file, SourceFormat<T> format) {
    Object key = format.cacheKey(file);
    @SuppressWarnings("unchecked") // Equal keys come from the same format.
    Entry<T> entry = (Entry<T>) kept.get(key);
    if (entry == null || !entry.isCurrent()) {
      // A running flow may still read the old parse; the garbage collector frees it.
      kept.remove(key);
      Object version = file.version();
      entry = new Entry<>(format.parse(file), version);
      kept.put(key, entry);
      if (kept.size() > MOST_KEPT) {
        kept.remove(kept.keySet().iterator().next());
      }
    }
    return entry;
  }
}
