/** Flows, the error output, progress and cancellation. Usable from plain Java. */
@NullMarked
package dev.rowsh.flow;

import org.jspecify.annotations.NullMarked;
