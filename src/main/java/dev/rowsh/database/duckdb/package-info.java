/** DuckDB files. */
@NullMarked
package dev.rowsh.database.duckdb;

import org.jspecify.annotations.NullMarked;
