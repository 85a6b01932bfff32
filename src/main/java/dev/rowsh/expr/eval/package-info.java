/** Typed operations that compute one vector for a batch. */
@NullMarked
package dev.rowsh.expr.eval;

import org.jspecify.annotations.NullMarked;
