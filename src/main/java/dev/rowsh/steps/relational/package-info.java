/** Steps that reorder, match, group or combine rows. */
@NullMarked
package dev.rowsh.steps.relational;

import org.jspecify.annotations.NullMarked;
