/** The table of functions, which checking, evaluation, help and the reference page share. */
@NullMarked
package dev.rowsh.expr.functions;

import org.jspecify.annotations.NullMarked;
