/** Tables and queries as flows. */
@NullMarked
package dev.rowsh.database.read;

import org.jspecify.annotations.NullMarked;
