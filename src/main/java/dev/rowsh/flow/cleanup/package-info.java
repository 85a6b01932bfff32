/** Finds dirt and fixes it: counts, near spellings, what a step changed, and the cleaning steps. */
@NullMarked
package dev.rowsh.flow.cleanup;

import org.jspecify.annotations.NullMarked;
