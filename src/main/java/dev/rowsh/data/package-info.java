/** Types, column vectors, batches and the errors that every layer shares. */
@NullMarked
package dev.rowsh.data;

import org.jspecify.annotations.NullMarked;
