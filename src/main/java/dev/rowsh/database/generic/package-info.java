/** Any other database, through a JDBC driver on the class path. */
@NullMarked
package dev.rowsh.database.generic;

import org.jspecify.annotations.NullMarked;
