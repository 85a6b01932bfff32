package dev.rowsh.files.grid;

import java.util.LinkedHashMap;
import java.util.Map;

/** A session's latest parses, each good for as long as its file stays as it was. */
final class ParseCache {
  private static final int MOST_KEPT = 32;

  private final Map<GridParser.Request, ParsedGrid> kept = new LinkedHashMap<>(16, 0.75f, true);

  static ParsedGrid get(GridParser.Request request) {
    return request.file().workspace().shared(ParseCache.class, ParseCache::new).current(request);
  }

  private synchronized ParsedGrid current(GridParser.Request request) {
    ParsedGrid parsed = kept.get(request);
    if (parsed == null || !parsed.version().equals(request.file().version())) {
      // A running flow may still read the old parse; the garbage collector frees it.
      kept.remove(request);
      parsed = GridParser.parse(request);
      kept.put(request, parsed);
      if (kept.size() > MOST_KEPT) {
        kept.remove(kept.keySet().iterator().next());
      }
    }
    return parsed;
  }
}
