/** Reads and writes JSON arrays of objects, and JSON Lines. */
@NullMarked
package dev.rowsh.json;

import org.jspecify.annotations.NullMarked;
