/** Counts distinct texts exactly, in bounded memory. */
@NullMarked
package dev.rowsh.flow.cleanup.tally;

import org.jspecify.annotations.NullMarked;
