/** Steps that reorder, match, group or combine rows. */
@NullMarked
package dev.rowsh.flow.reshape;

import org.jspecify.annotations.NullMarked;
