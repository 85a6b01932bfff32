/** One connection's life: opening it, its transactions, and the query that is reading from it. */
@NullMarked
package dev.rowsh.database.session;

import org.jspecify.annotations.NullMarked;
