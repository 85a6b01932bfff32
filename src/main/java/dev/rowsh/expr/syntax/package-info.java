/** The tokens and the grammar of expressions, with no knowledge of columns or types. */
@NullMarked
package dev.rowsh.expr.syntax;

import org.jspecify.annotations.NullMarked;
