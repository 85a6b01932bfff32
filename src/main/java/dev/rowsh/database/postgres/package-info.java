/** PostgreSQL. */
@NullMarked
package dev.rowsh.database.postgres;

import org.jspecify.annotations.NullMarked;
