/**
 * Loading a flow into a table: matching, converting, testing keys, and tracing what the database
 * refuses.
 */
@NullMarked
package dev.rowsh.database.load;

import org.jspecify.annotations.NullMarked;
