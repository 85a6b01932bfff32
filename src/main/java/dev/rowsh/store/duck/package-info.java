/** The embedded DuckDB: its settings, and moving column vectors into and out of it. */
@NullMarked
package dev.rowsh.store.duck;

import org.jspecify.annotations.NullMarked;
