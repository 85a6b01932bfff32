/** Databases as sources and destinations. */
@NullMarked
package dev.rowsh.database;

import org.jspecify.annotations.NullMarked;
