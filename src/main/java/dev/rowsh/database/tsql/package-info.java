/** Runs the plain T-SQL of a script written for SQL Server on SQLite. */
@NullMarked
package dev.rowsh.database.tsql;

import org.jspecify.annotations.NullMarked;
