/** Batches kept in memory or spilled to disk. */
@NullMarked
package dev.rowsh.store;

import org.jspecify.annotations.NullMarked;
