/** The one path from the raw cells of a sheet or text file to typed columns. */
@NullMarked
package dev.rowsh.files.grid;

import org.jspecify.annotations.NullMarked;
