/** Parquet files, read and written by the embedded DuckDB. */
@NullMarked
package dev.rowsh.parquet;

import org.jspecify.annotations.NullMarked;
