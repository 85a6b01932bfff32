package dev.rowsh.files;

import java.util.Map;

/** A source whose types were inferred, and which can state them as options. */
public interface Inferred {
  /** Options, as plain maps and strings, under which a later file is read as this one was. */
  Map<String, Object> pinnedOptions();
}
