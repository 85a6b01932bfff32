/** SQLite, the embedded default. */
@NullMarked
package dev.rowsh.database.sqlite;

import org.jspecify.annotations.NullMarked;
